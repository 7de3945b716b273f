// Works through an exported page. Each function lists what went wrong.
(() => {
  const all = (selector, node = document) => [...node.querySelectorAll(selector)];
  const frame = () => new Promise(requestAnimationFrame);

  function set(control, property, value, event) {
    control[property] = value;
    control.dispatchEvent(new Event(event, { bubbles: true }));
  }

  /** The things that a reader might do to a control. */
  function moves(control) {
    if (control.type === "range")
      return [control.max, 0, control.max >> 1].map(
        (to) => () => set(control, "value", to, "input"),
      );
    if (control.options)
      return [...control.options].map((_, i) => () => set(control, "selectedIndex", i, "change"));
    const press = (key) => () =>
      control.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    if (control.matches(".pg-grip")) return ["ArrowRight", "ArrowLeft", "ArrowUp"].map(press);
    return [() => control.click()];
  }

  /** Some controls act only once another has left its opening value, as Reset does. */
  function isIdle(control, explorer, others) {
    const shown = () =>
      all(".pg-picture, .pg-caption", explorer)
        .map((n) => n.innerHTML)
        .join();
    const changes = (move) => {
      const before = shown();
      move();
      return shown() !== before;
    };
    return ![() => {}, ...others.flatMap(moves)].some((prepare) => {
      prepare();
      return moves(control).some(changes);
    });
  }

  function idleControls() {
    return all(".explorer").flatMap((explorer) => {
      const controls = all("input, select, button, .pg-grip[tabindex='0']", explorer);
      const name = explorer.dataset.recording;
      const idle = controls.filter((c) =>
        isIdle(
          c,
          explorer,
          controls.filter((o) => o !== c),
        ),
      );
      if (controls.length < 2 || explorer.querySelector(".pg-error")) return name;
      return idle.map((control) => `${name}: ${control.outerHTML}`);
    });
  }

  /** Forwards to the end, and one back. */
  function missedSteps() {
    return all(".stepper").flatMap((stepper) => {
      const steps = all(".step", stepper);
      const [back, next] = all("button", stepper);
      const missed = (step) => steps.some((each) => each.checkVisibility() !== (each === step));
      const faults = steps.filter((step) => [missed(step), next.click()][0]);
      back.click();
      return [...faults, ...steps.slice(-2, -1).filter(missed)].map((step) => step.textContent);
    });
  }

  /** Everything at once, so that one audit and one measurement cover it. */
  async function unfold() {
    for (const details of all("details")) details.open = true;
    for (const step of all(".step")) step.classList.add("shown");
    await frame();
    await frame();
  }

  /** Half an audit's time would go on the insides of formulas and pictures. Their boxes stay. */
  async function hollow() {
    const formulas = all("math").map((node) => [node, node.getBoundingClientRect()]);
    for (const [node, { width, height }] of formulas)
      node.innerHTML = `<mspace width="${width}px" height="${height}px"></mspace>`;
    for (const layer of all(".pg-picture > [aria-hidden]")) layer.replaceChildren();
    await unfold();
  }

  window.pages = { hollow, idleControls, missedSteps, unfold };
})();
