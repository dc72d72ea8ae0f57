import { useLayoutEffect, useRef } from "preact/hooks";
import UPlot from "uplot";

export interface Series {
  readonly colour: string;
  /** One for each x; null where there is none. */
  readonly values: readonly (number | null)[];
}

export interface PlotProps {
  readonly label: string;
  /** Of the first value. The others follow at steps of 1. */
  readonly first: number;
  readonly last: number;
  readonly series: readonly Series[];
  /** Starts the y axis at 0, and shades the area under each line. */
  readonly fromZero?: boolean;
  /** The plot is drawn again only when this changes. */
  readonly version: unknown;
}

/** Lines with no axes, which fill their box. */
export function Plot({ label, first, last, series, fromZero, version }: PlotProps) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | undefined>(undefined);
  const colours = series.map(({ colour }) => colour);

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const size = () => ({ width: element.clientWidth, height: element.clientHeight });
    const made = new UPlot({ ...size(), ...optionsFor(colours, fromZero) }, undefined, element);
    const resizes = new ResizeObserver(() => element.clientWidth && made.setSize(size()));
    resizes.observe(element);
    plot.current = made;
    return () => {
      resizes.disconnect();
      made.destroy();
    };
  }, [colours.join()]);

  useLayoutEffect(() => {
    const xs = new Float64Array(last - first + 1).map((_, index) => first + index);
    const lines = series.map(({ values }) => Array.from(xs, (_, index) => values[index] ?? null));
    plot.current?.setData([xs, ...lines]);
  }, [version, first, last, colours.join()]);

  return <div class="wb-plot" role="img" aria-label={label} ref={box} />;
}

function optionsFor(colours: string[], fromZero = false): Omit<UPlot.Options, "width" | "height"> {
  const range: UPlot.Range.Function = (_, least, most) => {
    if (fromZero) return [0, most * 1.15 || 1];
    return least === most ? [least - 1, most + 1] : [least, most];
  };
  const lines = colours.map((stroke) => ({
    stroke,
    width: 1.5,
    fill: fromZero ? `${stroke}1c` : undefined,
    points: { show: false },
  }));
  return {
    padding: [4, 0, fromZero ? 1 : 4, 0],
    cursor: { show: false },
    legend: { show: false },
    axes: [{ show: false }, { show: false }],
    scales: { x: { time: false }, y: { range } },
    series: [{}, ...lines],
  };
}
