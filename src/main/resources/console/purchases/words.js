// How a purchase came to be as it is.

const CAUSES = {
  left: "the buyer left",
  shop: "by the shop",
  staff: "by staff",
  blocked: "blocked",
  "queue-ended": "the queue ended",
};
const CHOICES = ["first", "second", "third", "fourth"];

/** Nothing for a cancellation from an earlier release, which has no cause. */
export const causeInWords = (cause) => CAUSES[cause];

/** Which of its carts it got. Nothing unless it had alternatives. */
export const choiceInWords = ({ choice }) => choice !== undefined && `${CHOICES[choice]} choice`;
