// The switch between light and dark. Until it is used, the system decides.
import { element } from "./dom.js";

export function themeButton() {
  const style = document.documentElement.style;
  const toggle = () => {
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  };
  const label = "Switch between light and dark";
  return element("button", { class: "theme", title: label, "aria-label": label, onclick: toggle });
}
