import type { Input, PlayerInput } from "tickloom";
import { brief } from "../tools/format.ts";

/** Each player's input as the world has it, so it follows a rewind and a recording. */
export function PlayerInputs({ input }: { input: Input }) {
  return (
    <div class="wb-scroll">
      {input.players.map((player) => (
        <section class="wb-definition" aria-label={`Player ${player.number}`} key={player.number}>
          <h3>
            Player {player.number}
            <small>{presenceOf(player)}</small>
          </h3>
          {player.isPresent &&
            readingsOf(input, player).map(([name, value]) => (
              <div class="wb-row" key={name}>
                <span>{name}</span>
                <output aria-label={`${name} of player ${player.number}`}>{value}</output>
              </div>
            ))}
        </section>
      ))}
    </div>
  );
}

function presenceOf({ joined, left, isPresent }: PlayerInput): string {
  if (isPresent) return joined ? "joins in this tick" : "";
  return left ? "leaves in this tick" : "absent";
}

function readingsOf(input: Input, player: PlayerInput): [name: string, value: string][] {
  const at = ({ x, y }: { x: number; y: number }) => `${brief(x)}, ${brief(y)}`;
  const readings = input.actions.map((action): [string, string] => {
    const change = player.pressed(action) ? " pressed" : player.released(action) ? " released" : "";
    return [action, brief(player.axis(action)) + change];
  });
  if (input.binds("PointerX")) readings.push(["pointer", at(player.pointer)]);
  for (const finger of input.binds("Finger1") ? player.fingers : []) {
    readings.push([`finger ${finger.number}`, at(finger)]);
  }
  return readings;
}
