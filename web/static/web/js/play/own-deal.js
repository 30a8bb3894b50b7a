// The form that takes a deal, as board text, to the practice table.

import { post } from "../api.js";
import { field, form } from "../common/forms.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { settings } from "../settings.js";
import { confirmedLeaving, inHand } from "../table/leaving.js";

// Not translated: it is board text.
const EXAMPLE = `Talon: TD 9D 6C AS 9S 2S TS 8H QH KH 3D AC TH 3S KD 8C
Foundations: JC
6D 6H 6S 2D QC
KS QD 2C 5S 7H
4C KC 4D 8S JD
8D 9H 5H 7D 3H
7S AH QS 5D 4H
5C 9C 7C AD 3C
TC 4S JH 2H JS`;

// Translators: Talon, Foundations, Stock and Waste are typed in English.
const HINT = t(
  "A Talon: line has the stock’s 16 cards, the first to turn first, and a Foundations: line has " +
    "the waste card. Then each of the 7 columns is a line of 5 cards, the exposed one last. " +
    "Stock: and Waste: work as well, and so do 10 and ♠.",
);

export function ownDealForm() {
  const text = h("textarea", {
    name: "deal",
    rows: 10,
    required: true,
    spellcheck: "false",
    placeholder: EXAMPLE,
  });
  // Pressing it must not wipe out a board that took some typing.
  const fillIn = button(t("Fill in the example"), () => {
    text.value ||= EXAMPLE;
    text.focus();
  });
  text.addEventListener("input", () =>
    fillIn.setAttribute("aria-disabled", `${text.value !== ""}`),
  );
  return [
    h("h3", t("Practise a deal that you bring")),
    form(field(t("Board text"), text, HINT), t("Play this deal"), start, { beside: fillIn }),
  ];
}

/** @type {import("../common/forms.js").Submit} */
async function start({ deal }) {
  if ((await inHand("practice")) && !(await confirmedLeaving(t("Play this deal")))) return;
  await post("/games", { mode: "practice", rules: settings().rules, deal });
  location.hash = "#/play/practice";
}
