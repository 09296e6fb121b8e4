// What the console offers to each role. The service enforces it.
const POWERS = { reader: [], support: ["amend"], admin: ["amend", "manage"] };

let powers = [];

export function hasConsole(role) {
  return Object.hasOwn(POWERS, role);
}

export function actAs(role) {
  powers = POWERS[role];
}

/** "amend" is to cancel, extend and refund purchases; "manage" is to create, change and delete sales. */
export function may(power) {
  return powers.includes(power);
}
