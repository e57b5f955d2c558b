// The page in VS Code's panel, as a user works with it.
export class Panel {
  constructor(code) {
    this.code = code;
    this.frame = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  static async open(code) {
    await code.shows("hint", /#1 /);
    await code.command("Show Picture to the Side");
    const panel = new Panel(code);
    await panel.says("case-title", /Case/);
    return panel;
  }

  /** Waits until the element has such text, and no gesture is still on its way. */
  says(id, hasText) {
    return this.frame.locator(`body:not(.changed) #${id}`, { hasText }).waitFor();
  }

  click(name) {
    return this.frame.getByRole("button", { name, exact: true }).click();
  }

  /** The point on the screen at the middle of each `[row, column]`. */
  async pointsOf(...cells) {
    const board = this.frame.locator("#board");
    const box = await board.boundingBox();
    const { side, left, top } = await board.evaluate((element) => {
      const { a, e, f } = element.querySelector(".handles").getScreenCTM();
      const { x, y } = element.getBoundingClientRect();
      return { side: a, left: e - x, top: f - y };
    });
    const [x, y] = [box.x + left, box.y + top];
    return cells.map(([row, column]) => [x + (column + 0.5) * side, y + (row + 0.5) * side]);
  }

  /** With one cell, it is a click. */
  async drag(...cells) {
    const { mouse } = this.code.page;
    const [first, ...rest] = await this.pointsOf(...cells);
    await mouse.move(...first);
    await mouse.down();
    for (const point of rest) await mouse.move(...point);
    await mouse.up();
  }
}
