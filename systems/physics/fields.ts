// The fields that Rapier is given. Saves hold a copy of them: raise the part's version after a change.
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { Character, Joint, Physics, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { Mirror } from "./mirror.ts";

const numbersOf = (fields: object, ...except: string[]) =>
  Object.keys(fields).filter((key) => !except.includes(key));

export const SETTINGS = new Mirror([Physics, ...numbersOf(Physics.fields)]);

export const BODY = new Mirror(
  [Position, "x", "y"],
  [Rotation, "angle"],
  [Velocity, "x", "y"],
  [RigidBody, ...numbersOf(RigidBody.fields, "owner")],
);

export const SHAPE = new Mirror([PhysicsShape, ...numbersOf(PhysicsShape.fields, "x", "y")]);

export const JOINT = new Mirror([Joint, ...numbersOf(Joint.fields, "a", "b")]);

export const CHARACTER = new Mirror([Character, "maxSlope", "stepHeight"]);
