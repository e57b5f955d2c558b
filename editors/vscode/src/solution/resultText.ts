// The text of a result as HTML or Markdown. A line that starts with two spaces needs a
// fixed-width font, and any other line is a paragraph.

const BLOCK = /(?<fixed>(?:^ {2}.*\n?)+)|^.+/gm;

export function escapeHtml(text: string): string {
  return text.replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function resultAsHtml(text: string): string {
  const blocks = [...text.matchAll(BLOCK)].map(({ 0: block, groups }) =>
    groups?.fixed
      ? `<pre>${escapeHtml(block.replaceAll(/^ {2}/gm, ""))}</pre>`
      : `<p>${escapeHtml(block)}</p>`,
  );
  return blocks.join("");
}

/** Markdown shows an indented block exactly as it is. In a paragraph, punctuation is escaped. */
export function resultAsMarkdown(text: string): string {
  const blocks = [...text.matchAll(BLOCK)].map(({ 0: block, groups }) =>
    groups?.fixed
      ? block.replaceAll(/^ {2}/gm, "    ")
      : block.replaceAll(/[!-/:-@[-`{-~]/g, "\\$&"),
  );
  return blocks.join("\n\n");
}
