// Who is signed in, and what the console offers to each role. The service enforces it.
import { currentKey } from "./key.js";

const POWERS = { reader: [], support: ["amend"], admin: ["amend", "manage"] };

let me = null;

export function hasConsole(role) {
  return Object.hasOwn(POWERS, role);
}

/** A key from `--admin-keys` goes by its role's name, so it does not say who holds it. */
export const isNamed = ({ name, role }) => name !== role;

export function actAs(caller) {
  me = caller;
}

/** "amend" is to cancel, extend and refund purchases; "manage" is to create, change and delete sales. */
export function may(power) {
  return POWERS[me.role].includes(power);
}

/** Whether the key in use could have caused an event with this `actor`. */
export function isMyActor(actor) {
  return actor === undefined ? !isNamed(me) || currentKey() === null : actor === me.name;
}
