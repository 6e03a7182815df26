// Moves a control one notch, there on even moves and back on odd ones, and times the picture.
async (control, move) => {
  await new Promise((resolve) => setTimeout(resolve, 60)); // let the kernel go idle
  const twin = control.closest(".twin");
  const view = control.closest(".lecture-view");
  const picture = twin ?? view.querySelector(".lecture-stack > div").shadowRoot;
  const old = picture.querySelector("img, svg");
  const arrived = new Promise((resolve, reject) => {
    const watcher = new MutationObserver(async () => {
      const image = picture.querySelector("img, svg");
      if (!image || image === old) return;
      watcher.disconnect();
      await image.decode?.();
      image.getBoundingClientRect(); // makes the browser lay it out
      resolve(performance.now());
    });
    watcher.observe(picture, { childList: true, subtree: true });
    setTimeout(() => reject(new Error("the picture did not change")), 20000);
  });

  if (move === 0) control.atLowEnd = control.ariaValueNow && control.ariaValueNow === control.ariaValueMin;
  const up = Boolean(control.atLowEnd) === (move % 2 === 0);
  const began = performance.now();
  if (control.name === "scrub") {
    control.value = Number(control.value) + (up ? 1 : -1);
    control.dispatchEvent(new Event("input"));
  } else {
    control.dispatchEvent(new KeyboardEvent("keydown", { key: up ? "ArrowRight" : "ArrowLeft" }));
  }
  return (await arrived) - began;
}
