export { type Crowd, crowdOf } from "./crowd.ts";
export { formatCount, formatTime } from "./format.ts";
export { type Plot, type PlotLine, plotSvg } from "./plot.ts";
export { percentile, type Sampling, sample } from "./sample.ts";
export { StepTimer } from "./step-timer.ts";
export { describeFit, type Fit, fitOf, type Point, type SweepPlan, sweep } from "./sweep.ts";
