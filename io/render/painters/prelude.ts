import { ROW_WORDS } from "../feed/mirror.ts";
import { ROUNDING } from "../view.ts";

/**
 * What every vertex shader starts with. A column is an ivec2: its layer in `columns`, or -1 and the
 * word that all members have. Pixels count from the canvas's bottom left.
 */
export const VERTEX_PRELUDE = /* glsl */ `
uniform isampler2DArray columns;
uniform vec2 canvasSize, bars;
// In two parts, a float and what that leaves over, to stay steady far from the origin.
uniform vec2 viewCentre, viewCentreRest;
uniform float viewScale, screenScale, pixelRatio, longestStep;
// How much of the last tick is still to be shown, from 0 to 1.
uniform float tickLeft;
// The cosine and sine of the angle by which the world is turned on the canvas.
uniform vec2 viewTurn;
// Whether it is fixed to the screen, and whether the camera is pixel-perfect.
uniform bool onScreen, snaps;

// Software GL pays even for a branch that is never taken.
#ifdef PLAIN_CAMERA
#define SNAPS false
#define TURNS false
#else
#define SNAPS snaps
#define TURNS (!onScreen && viewTurn != vec2(1.0, 0.0))
#endif

const float QUARTER_TURN = 1.5707963268;
// Pixels. Rounding errors could open a seam between two tiles, so each reaches this much further.
const float SEAM = 0.004;
const float ROUNDING = ${ROUNDING};

int id;
float lag;
// The entity's pose: its place in pixels, pixels in each of its own units, and a cosine and sine.
vec2 origin, stretch, turn;
// Whether its sides run along the canvas's.
bool isSquare;
// Added to its position. What repeats without end is moved near the camera by whole copies.
vec2 leap = vec2(0.0);

int word(ivec2 column, int index) {
  if (column.x < 0) return column.y;
  ivec2 at = ivec2(index & ${ROW_WORDS - 1}, index >> ${Math.log2(ROW_WORDS)});
  return texelFetch(columns, ivec3(at, column.x), 0).r;
}

float f32(ivec2 column) { return intBitsToFloat(word(column, id)); }
int u16(ivec2 column) { return (word(column, id >> 1) >> ((id & 1) * 16)) & 0xffff; }
int u8(ivec2 column) { return (word(column, id >> 2) >> ((id & 3) * 8)) & 0xff; }
bool flag(ivec2 column) { return u8(column) != 0; }

// Premultiplied.
vec4 rgba(ivec2 column) {
  vec4 parts = vec4((ivec4(word(column, id)) >> ivec4(24, 16, 8, 0)) & 0xff) / 255.0;
  return vec4(parts.rgb * parts.a, parts.a);
}

float moving(ivec2 now, ivec2 before) {
  return lag > 0.0 ? mix(f32(now), f32(before), lag) : f32(now);
}

vec2 turnedBy(vec2 by, vec2 offset) {
  return vec2(offset.x * by.x - offset.y * by.y, offset.x * by.y + offset.y * by.x);
}

// An offset along the axes that the entity's position has, along the canvas's.
vec2 alongCanvas(vec2 offset) { return TURNS ? turnedBy(viewTurn, offset) : offset; }

// A box's pivot. In pixel art it is moved to a whole unit, so that the box's edges are on whole units too.
vec2 pivotIn(vec2 size, vec2 pivot) {
  if (!SNAPS) return pivot;
  return min(size.x, size.y) >= 1.0 ? floor(pivot * size + ROUNDING) / size : pivot;
}

void findOrigin() {
  vec2 position = vec2(f32(x), f32(y));
  vec2 back = vec2(0.0);
  lag = tickLeft > 0.0 && !flag(isNew) ? tickLeft : 0.0;
  if (lag > 0.0) {
    vec2 travelled = position - vec2(f32(xBefore), f32(yBefore));
    if (length(travelled) <= longestStep) back = travelled * lag;
    else lag = 0.0;
  }
  if (SNAPS) {
    position = floor(position - back + ROUNDING);
    back = vec2(0.0);
  }
  if (onScreen) {
    int code = u8(anchor);
    vec2 corner = mix(bars, canvasSize - bars, vec2(code % 3, 2 - code / 3) / 2.0);
    stretch = vec2(flag(pixels) ? pixelRatio : screenScale);
    origin = (SNAPS ? floor(corner) : corner) + (position - back) * stretch;
  } else {
    stretch = vec2(viewScale);
    origin = canvasSize / 2.0 + alongCanvas((position - viewCentre + leap) - (viewCentreRest + back)) * stretch;
  }
}

void findTurn() {
  float quarters = f32(angle) / QUARTER_TURN;
  if (lag > 0.0) {
    float turned = quarters - f32(angleBefore) / QUARTER_TURN;
    quarters -= (turned - 4.0 * round(turned / 4.0)) * lag;
  }
  float reduced = (quarters - 4.0 * round(quarters / 4.0)) * QUARTER_TURN;
  turn = vec2(cos(reduced), sin(reduced));
  isSquare = abs(quarters - round(quarters)) < 1e-5;
  if (TURNS) {
    turn = alongCanvas(isSquare ? round(turn) : turn);
    isSquare = isSquare && abs(viewTurn.x * viewTurn.y) < 1e-6;
  }
  turn = isSquare ? round(turn) : normalize(turn);
}

// A scale that changes its sign is a flip, which is not shown half done.
float scaleOf(ivec2 now, ivec2 before) {
  float scale = f32(now);
  if (lag == 0.0) return scale;
  float earlier = f32(before);
  return scale * earlier < 0.0 ? scale : mix(scale, earlier, lag);
}

// For the effects feature, which may move the origin and change the stretch.
void retouch();

void findEntity(int place) {
  id = place + word(order, place);
  findOrigin();
#ifdef RETOUCHED
  retouch();
#endif
}

// Gives the vertex's corner of its quad, from (0, 0) to (1, 1).
vec2 beginQuad() {
  findEntity(gl_VertexID / 6);
  findTurn();
  stretch *= vec2(scaleOf(scaleX, scaleXBefore), scaleOf(scaleY, scaleYBefore));
  int vertex = gl_VertexID % 6;
  return vec2(vertex & 1, vertex >= 2 && vertex != 3);
}

vec2 toPixels(vec2 local) { return origin + turnedBy(turn, local * stretch); }
void emit(vec2 at) { gl_Position = vec4(at / canvasSize * 2.0 - 1.0, 0.0, 1.0); }
void hide() { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); }
`;
