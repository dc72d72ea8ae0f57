/** Of the last frame that was drawn. */
export interface RenderStats {
  /** Frames drawn so far. One in which nothing has changed is not drawn. */
  frames: number;
  drawCalls: number;
  /** Drawables sent to be drawn, in view or not. Of a great many sprites, those far away may not be. */
  drawn: number;
  /** Bytes of columns sent to the GPU. */
  uploadedBytes: number;
}
