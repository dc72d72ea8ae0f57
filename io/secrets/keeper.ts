import { type Engine, type Json, type World, z } from "tickloom";
import {
  AnswerOpenly,
  CommitAnswer,
  commitmentTo,
  hexOf,
  RevealAnswer,
  type SaltedAnswer,
  whyTooLong,
} from "../../systems/secrets/commands.ts";
import { parsed } from "../../systems/secrets/question.ts";
import { answerStatusOf, questionIn, SecretAnswers } from "../../systems/secrets/state.ts";

/** Among the session's secrets. */
const NAME = "tickloom:answers";
const SALT_WORDS = 4;

/** Every answer given to one question, the latest last. A change of mind may come too late to count. */
const Kept = z.object({
  question: z.int(),
  player: z.int(),
  given: z.array(z.object({ answer: z.string(), salt: z.string() })),
});

/** A view's `Stage`, or just an engine that is in its session already. */
interface Place {
  readonly engine: Engine;
  onReset?(listener: () => void): unknown;
}

/**
 * Gives this machine's answers to `askInSecret`. Online, it sends a salted hash of each, and the
 * answer itself only once the confirmed world has everyone's hash. Make one when the view starts.
 */
export class SecretKeeper {
  #followed: Engine["live"]["match"];

  constructor(private readonly place: Place) {
    place.onReset?.(() => this.#follow());
    this.#follow();
  }

  /**
   * What this machine has answered to the open question of an online match, also before a reload.
   * Undefined if it has not.
   */
  get given(): Json | undefined {
    const { world, onlinePlayer = 0 } = this.place.engine;
    const status = answerStatusOf(world, onlinePlayer);
    if (status === "unasked") return undefined;
    // A later answer may have been kept, and refused.
    if (status === "revealed") return parsed(world.read(SecretAnswers).answers[onlinePlayer - 1]);
    const counted = this.#committedIn(world) ?? this.#keptFor(world).at(-1);
    return counted && JSON.parse(counted.answer);
  }

  /** Answers the open question, or changes the answer. Offline, `player` says whose it is. */
  answer(value: Json, player = 1): void {
    const { engine } = this.place;
    const { match } = engine.live;
    const answer = JSON.stringify(value);
    const problem = whyTooLong(answer);
    if (problem) throw new Error(`Cannot answer: ${problem}.`);
    if (!match) {
      engine.send(AnswerOpenly, { answer }, player);
      return;
    }
    // With no seat, as just after a reload, it would only replace an answer that is still owed.
    if (match.player === 0) return;
    this.#follow();
    const question = questionIn(engine.world);
    const salted = { answer, salt: hexOf(crypto.getRandomValues(new Uint32Array(SALT_WORDS))) };
    const given = [...this.#keptFor(engine.world), salted];
    match.secrets.set(NAME, { question, player: match.player, given });
    engine.send(CommitAnswer, {
      question,
      commitment: commitmentTo(question, match.player, salted),
    });
  }

  #follow(): void {
    const { match } = this.place.engine.live;
    if (match === this.#followed) return;
    this.#followed = match;
    match?.onConfirmed((world) => this.#sendWhatIsDue(world));
  }

  /** `world` is the confirmed one. In a predicted one, the others' commitments could yet be undone. */
  #sendWhatIsDue(world: World): void {
    const latest = this.#keptFor(world).at(-1);
    if (!latest) return;
    const { engine } = this.place;
    const { onlinePlayer: player = 0 } = engine;
    const question = questionIn(world);
    const committed = this.#committedIn(world);
    if (committed) engine.send(RevealAnswer, committed);
    // A reload has undone the commitment.
    else if (answerStatusOf(world, player) === "choosing") {
      engine.send(CommitAnswer, { question, commitment: commitmentTo(question, player, latest) });
    }
  }

  #keptFor(world: World): SaltedAnswer[] {
    const { match } = this.place.engine.live;
    const { data } = Kept.safeParse(match?.secrets.get(NAME));
    return data?.question === questionIn(world) && data.player === match?.player ? data.given : [];
  }

  /** The answer that this player is bound to, while it is theirs to reveal. */
  #committedIn(world: World): SaltedAnswer | undefined {
    const { onlinePlayer: player = 0 } = this.place.engine;
    if (answerStatusOf(world, player) !== "revealing") return undefined;
    const commitment = world.read(SecretAnswers).commitments[player - 1];
    const question = questionIn(world);
    return this.#keptFor(world).find((it) => commitmentTo(question, player, it) === commitment);
  }
}
