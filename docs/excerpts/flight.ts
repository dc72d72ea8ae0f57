import { fly, timeToReach } from "tickloom/systems/ballistics";

export function throwBall(): { seconds: number; height: number } {
  const seconds = timeToReach(10, 3, 9.8);

  const flight = {
    position: 5,
    velocity: 0,
    acceleration: -9.8,
    low: 0,
    high: Infinity,
    restitution: 1,
  };
  fly(flight, 2.5);
  return { seconds, height: flight.position };
}
