// Steps through a line on a drawn table. The server has marked the move on which each card leaves.

for (const table of document.querySelectorAll("[data-stepper]")) {
  const slider = table.querySelector("input");
  if (!slider) continue;
  const steps = [...table.querySelectorAll(".step")];
  const cards = [...table.querySelectorAll("[data-leaves]")];
  const waste = table.querySelector(".waste");
  const firstWaste = waste?.firstElementChild;
  const caption = table.querySelector("output");
  if (!firstWaste || !caption) continue;

  /** @param {number} wanted How many moves to show as made. The slider keeps it in range. */
  const show = (wanted) => {
    slider.valueAsNumber = wanted;
    const moves = slider.valueAsNumber;
    let top = firstWaste;
    for (const card of cards) {
      const leaves = Number(card.getAttribute("data-leaves"));
      card.classList.toggle("gone", leaves <= moves);
      card.classList.toggle("next", leaves === moves + 1);
      if (leaves === moves) top = document.importNode(card, true);
    }
    top.classList.remove("gone");
    waste.replaceChildren(top);
    for (const step of steps) step.classList.toggle("current", step === steps[moves]);
    caption.textContent = steps[moves].getAttribute("title");
  };

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const [moves, step] of steps.entries()) step.addEventListener("click", () => show(moves));
  for (const button of table.querySelectorAll("[data-by]")) {
    if (!(button instanceof HTMLElement)) continue;
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.by)));
    button.addEventListener("keydown", ({ key }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by) show(slider.valueAsNumber + by);
    });
  }
  show(0);
}
