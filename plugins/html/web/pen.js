// Follows a terminal's colour sequences, and gives the CSS for them.

/** The sixteen named colours. log.css moves any colour to a lightness that the theme can show. */
const PALETTE = (
  "#555555 #d7263d #1a9850 #b8860b #2b6de0 #b03ac0 #0e95a5 #aaaaaa " +
  "#808080 #f03e4d #22b35e #d4a017 #4a8cff #d052e0 #14b3c6 #ffffff"
).split(" ");

/** @type {Record<number, Record<string, string>>} */
const EFFECTS = {
  1: { "font-weight": "bold" },
  2: { opacity: "0.8" },
  3: { "font-style": "italic" },
  4: { "text-decoration": "underline" },
  7: { "--paper": "currentColor" },
  9: { "text-decoration": "line-through" },
  22: { "font-weight": "", opacity: "" },
  23: { "font-style": "" },
  24: { "text-decoration": "" },
  27: { "--paper": "" },
  29: { "text-decoration": "" },
  39: { "--ink": "" },
  49: { "--paper": "" },
};

/**
 * Takes the arguments of code 38 or 48 off `codes`.
 * @param {number[]} codes
 */
function extendedColour(codes) {
  if (codes.shift() === 2) return `rgb(${codes.splice(0, 3)})`;
  const index = codes.shift() ?? 0;
  if (index < 16) return PALETTE[index];
  if (index >= 232) return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level)})`;
}

export class Pen {
  /** @type {Record<string, string>} */
  properties = {};

  /** @param {string} parameters What stands between "ESC [" and "m". */
  apply(parameters) {
    const codes = parameters.split(/;|:+/).map(Number);
    for (let code; (code = codes.shift()) !== undefined;) {
      const [tens, ones] = [Math.floor(code / 10), code % 10];
      const target = { 3: "--ink", 9: "--ink", 4: "--paper", 10: "--paper" }[tens];
      if (code === 0) this.properties = {};
      else if (code in EFFECTS) Object.assign(this.properties, EFFECTS[code]);
      else if (target && ones === 8) this.properties[target] = extendedColour(codes);
      else if (target && ones < 8) this.properties[target] = PALETTE[ones + (tens >= 9 ? 8 : 0)];
    }
  }

  get style() {
    return Object.entries(this.properties)
      .flatMap(([name, value]) => (value ? `${name}:${value}` : []))
      .join(";");
  }
}
