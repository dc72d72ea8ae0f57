export const files = import.meta.glob<string>(["/scenes/**/*", "!**/*.{ts,css,md}"], {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});
