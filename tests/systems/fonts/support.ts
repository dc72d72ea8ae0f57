import { readFileSync } from "node:fs";

/** Our own fonts of one letter. In block-N, "H" is a block N tenths of an em wide and half an em tall. */
export const BLOCKS = ["block-10.woff2", "block-8.woff", "block-6.ttf", "block-4.otf"];

export function blockFont(name: string) {
  return readFileSync(new URL(`./files/${name}`, import.meta.url));
}

/** H and I are on a page of 5 by 3 pixels, and the fox on one of 2 by 2. */
export const TINY_FONT = `info face="Tiny Sans" size=-4 bold=0 charset="" padding=0,0,0,0
common lineHeight=5 base=3 scaleW=5 scaleH=3 pages=2 packed=0
page id=0 file="tiny 0.png"
page id=1 file="tiny&1.png"
chars count=4
char id=32     x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter="space"
char id=72     x=0 y=0 width=3 height=3 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15 letter="H"
char id=73     x=4 y=0 width=1 height=3 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter="I"
char id=129418 x=0 y=0 width=2 height=2 xoffset=1 yoffset=1 xadvance=4 page=1 chnl=15 letter="🦊"
kernings count=1
kerning first=129418 second=73 amount=-1
`;
