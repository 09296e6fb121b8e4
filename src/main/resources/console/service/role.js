// Who is signed in, and what the console offers to each role. The service enforces it.
import { currentKey } from "./key.js";

const POWERS = { reader: [], support: ["amend"], admin: ["amend", "manage"] };

let me = null;

export function hasConsole(role) {
  return Object.hasOwn(POWERS, role);
}

/** A key from `--admin-keys` goes by its role's name, so it does not say who holds it. */
export const isNamed = ({ name, role }) => name !== role;

export const salesSeenBy = ({ prefixes }) =>
  prefixes.length === 0 ? "every sale" : `only sales that begin with ${prefixes.join(" or ")}`;

export function actAs(caller) {
  me = caller;
}

/** "amend" is to cancel, extend and refund purchases; "manage" is to create, change and delete sales. */
export function may(power) {
  return POWERS[me.role].includes(power);
}

/** What the ids of the key's sales begin with. Empty for a key that sees every sale. */
export const myPrefixes = () => me.prefixes;

/** Whether the key in use could have caused an event with this `actor`. A service without keys records none. */
export function isMyActor(actor) {
  return actor === undefined ? currentKey() === null : actor === me.name;
}
