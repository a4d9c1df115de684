// Reading the HTML report's parts.
import { eventually } from "./harness.js";

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const shows = (page, selector, expected) =>
  eventually(() => texts(page, selector), expected);

// The names in the tree's rows, from the top.
export const showsRows = (page, expected) => shows(page, "[role=treeitem] > .icon + *", expected);

export const showsDetailsOf = (page, name) => shows(page, "#details h2", [name]);

export const search = (page, query) => page.getByRole("searchbox").fill(query);

export const linkTo = (test) => ({ hash: `#${new URLSearchParams({ test })}` });
