// Clicks cells of a 30x30 grid in real VS Code, and prints as JSON how soon each wall is shown.
// benches/page_rows.py runs it.
import { Panel } from "../vscode/panel.js";
import { Session } from "../vscode/session.js";

const SIDE = 30;
const CLICKS = 30;
const cells = `S${".".repeat(SIDE * SIDE - 2)}D`;
const text = `${SIDE} ${SIDE} 400\n${cells.replaceAll(new RegExp(`.{${SIDE}}`, "g"), "$&\n")}0 0 0\n`;

/** Runs in the browser. Resolves to the times of the next click, in milliseconds. */
function timeNextClick(board) {
  const { promise, resolve } = Promise.withResolvers();
  const afterRendering = (callback) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = callback;
    channel.port2.postMessage(null);
  };
  const times = {};
  let pressed;
  addEventListener("pointerdown", () => (pressed = performance.now()), {
    capture: true,
    once: true,
  });
  addEventListener(
    "pointerdown",
    () => {
      const handling = performance.now() - pressed;
      requestAnimationFrame(() => {
        const frameStart = performance.now();
        times.isInFirstFrame = board.querySelector(".painted") !== null;
        afterRendering(() => {
          // The wait for the screen's next refresh is the same for every page, so it is left out.
          times.work = handling + performance.now() - frameStart;
          resolve(times);
        });
      });
    },
    { once: true },
  );
  const verdict = Promise.withResolvers();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    verdict.resolve(performance.now() - released);
  });
  let released;
  addEventListener("pointerup", () => (released = performance.now()), {
    capture: true,
    once: true,
  });
  observer.observe(board, { childList: true });
  window.wallShown = promise;
  window.verdictShown = verdict.promise;
}

const session = new Session();
try {
  await session.start();
  const code = await session.open({ "a.maze": text });
  const panel = await Panel.open(code);
  const board = panel.frame.locator("#board");
  // CPU time stays true on a busy machine. It includes VS Code's own work, which shares the thread.
  const devTools = await code.page.context().newCDPSession(code.page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMs = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  const clicks = [];
  for (let click = 0; click < CLICKS; click++) {
    await panel.says("verdict", "YES");
    const [point] = await panel.pointsOf([2 + 4 * Math.floor(click / 6), 2 + 5 * (click % 6)]);
    await code.page.mouse.move(...point);
    await board.evaluate(timeNextClick);
    const cpuBefore = await cpuMs();
    await code.page.mouse.down();
    const wall = await board.evaluate(() => window.wallShown);
    const cpu = (await cpuMs()) - cpuBefore;
    await code.page.mouse.up();
    clicks.push({ ...wall, cpu, verdict: await board.evaluate(() => window.verdictShown) });
  }
  await code.shows("text", /(X[^X]*){30}/);
  console.log(JSON.stringify(clicks));
} finally {
  await session.stop();
}
