import {
  defineCommand,
  definePlugin,
  defineResource,
  Engine,
  type Scene,
  text,
  u8,
} from "tickloom";
import { Session, SimulatedNetwork, type Transport } from "tickloom/io/online";

export function playOnline(engine: Engine, transport: Transport, game: string): Session {
  const session = new Session(engine, transport, { game, delay: 3 });
  session.onChange(() => console.log(session.status, session.reason ?? ""));
  engine.run();
  return session;
}

export function playSimulated(scene: Scene): Session[] {
  const network = new SimulatedNetwork({ latency: 100, jitter: 30, loss: 0.1, seed: 1 });
  const { clock } = network;
  const sessions = [1, 2].map(
    (player) => new Session(new Engine(scene), network.join({ player }), { game: "test", clock }),
  );
  sessions[0].engine.controls.press("KeyD");
  clock.advance(3000);
  return sessions;
}

export const Round = defineResource("Round", { showing: u8(), card: text() });

export const Show = defineCommand({
  name: "Show",
  fields: { card: text() },
  run: (world, { card }) => Object.assign(world.resource(Round), { showing: 0, card }),
});

export const cards = definePlugin({ name: "cards", resources: [Round], commands: [Show] });

export function keepUntilAsked(session: Session, card: string): void {
  session.secrets.set("card", card);
  session.onConfirmed((world) => {
    if (session.player === 0 || world.read(Round).showing !== session.player) return;
    session.engine.send(Show, { card: String(session.secrets.get("card")) });
  });
}
