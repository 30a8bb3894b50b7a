// The five ideas that the range teaches, each with the position of its lesson.

import { t } from "../language.js";

/**
 * @typedef {object} Theme
 * @property {string} name
 * @property {string} idea What the lesson says first.
 * @property {string} columns Their cards, with a slash between one column and the next.
 * @property {string} waste
 * @property {string} unseen
 * @property {string} best The one best run.
 * @property {string} why
 */

/** @type {Record<string, Theme>} */
export const THEMES = {
  longest_run: {
    name: t("The longest run"),
    idea: t(
      "Every card is face up. When two cards play, follow each to the end of its run before you choose.",
    ),
    columns: "/5D 6S/2C 8H/9C/TD/3S JS/",
    waste: "7C",
    unseen: "K",
    best: "3456",
    why: t("The 8 leads on to the 9, the 10 and the Jack. The 6 stops at the 5."),
  },
  connector: {
    name: t("Keeping a connector"),
    idea: t(
      "You may turn the stock even when a card plays. A connector is a card worth keeping, as the link to others.",
    ),
    columns: "//6H//9C 8D 7S QC//",
    waste: "5D",
    unseen: "5J",
    best: "",
    why: t(
      "The 6 is the only way to the 7, 8 and 9. Keep it until the Queen is off them, since another 5 will come.",
    ),
  },
  kings_and_aces: {
    name: t("Kings and Aces"),
    idea: t(
      "A King plays only on a Queen, and an Ace only on a 2. Take them when you can, even if the run ends there.",
    ),
    columns: "/JD//KS//4C/",
    waste: "QH",
    unseen: "5T",
    best: "4",
    why: t("This Queen was the King’s last chance. The Jack can wait for the 10."),
  },
  counting: {
    name: t("Counting the ranks left"),
    idea: t(
      "The row under the cards counts each rank in the stock. Play the card that the stock cannot help.",
    ),
    columns: "/8S/3D/6H/QC//",
    waste: "7C",
    unseen: "29J",
    best: "4",
    why: t("No 5 or 7 is left, so the 6 has to go now. The 9 will take the 8."),
  },
  tall_columns: {
    name: t("Working the tall columns"),
    idea: t(
      "Buried cards are the hardest to clear. When two cards seem as good, take the one from the taller column.",
    ),
    columns: "/8S//4D 3C 2S 6H//QD/",
    waste: "7C",
    unseen: "A59J",
    best: "4",
    why: t("The stock can take either card later, but three more were waiting under the 6."),
  },
};
