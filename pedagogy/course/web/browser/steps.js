// A derivation, one step at a time.
import { all, say } from "./dom.js";

export function wakeStepper(stepper) {
  const steps = all(".step", stepper);
  let at = 0;
  // Buttons stay enabled at the ends: a disabled one would drop the keyboard's focus.
  function move(by) {
    at = Math.min(Math.max(at + by, 0), steps.length - 1);
    for (const [i, step] of steps.entries()) step.classList.toggle("shown", i === at);
    say(stepper.querySelector("[data-text]"), { step: at + 1, steps: steps.length });
  }
  for (const button of all("[data-move]", stepper))
    button.addEventListener("click", () => move(Number(button.dataset.move)));
  move(0);
}
