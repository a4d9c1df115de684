// Turns the index that index.c wrote into a tree of runs, suites, classes and cases.

/** @typedef {"pass" | "fail" | "error" | "skip"} Status */
/** @typedef {[key: string, value: string]} Property */
/** @typedef {{iterations: number, metrics: [unit: string, value: number][]}} Sample */

// The index. Times are microseconds, and the numbers for statuses, flags and channels are those of
// testconv/model.h. A case belongs to the last shallower one before it.
/** @typedef {{name: string, start: number | null, properties?: Property[]}} RunRecord */
/** @typedef {RunRecord & {run: number, time: number | null, flags: number, channels: number, cases: CaseRecord[]}} SuiteRecord */
/** @typedef {[depth: number, counts: number, joint: string, shortName: string, attempts: AttemptRecord[], more?: Rarities]} CaseRecord */
/** @typedef {[status: number, time: number | null, channels: number, message?: string, file?: string, line?: number]} AttemptRecord */
/** @typedef {{deciding: number, cause: number, flags: number, class?: string, properties?: Property[], samples?: Sample[]}} Rarities */

/**
 * @typedef {object} Attempt
 * @property {Status} status
 * @property {number | null} time In seconds.
 * @property {string} message
 * @property {string} location
 * @property {number} channels Those that have a text.
 * @property {number} firstText The number of the first of these texts.
 */

/** @type {Status[]} */
const STATUSES = ["pass", "fail", "error", "skip"];
export const CHANNEL = { detail: 1, stdout: 2, stderr: 4 };
export const SUITE_FLAG = { cached: 1, failuresOnly: 2, crashed: 4, go: 8 };
export const CASE_FLAG = { flaky: 1, synthetic: 2 };
/** @type {never[]} Shared by all that have none, since there may be a million. */
const NONE = [];

/** @param {Status} status */
export function isFailure(status) {
  return status === "fail" || status === "error";
}

/** @param {Attempt} attempt */
export function textsOf({ channels, firstText }) {
  return Object.values(CHANNEL)
    .filter((channel) => channels & channel)
    .map((channel, i) => ({ channel, number: firstText + i }));
}

/** A row of the tree. */
export class Item {
  /**
   * @param {"root" | "run" | "suite" | "class" | "case"} kind
   * @param {string} label
   * @param {Item | null} parent
   * @param {number} number Its place in Report.items, which is the order of the log.
   */
  constructor(kind, label, parent, number) {
    this.kind = kind;
    this.label = label;
    this.name = label;
    this.parent = parent;
    this.number = number;
    /** @type {Item | null} */
    this.suite = kind === "suite" ? this : (parent?.suite ?? null);
    /** @type {Item[]} */
    this.children = NONE;
    /** @type {Status} */
    this.status = "pass";
    /** Whether it is one of the cases in the totals. */
    this.counts = false;
    /** @type {Record<Status | "flaky" | "all", number> | null} Of those, at and below a parent. */
    this.totals = null;
    /** @type {number | null} */
    this.time = null;
    /** @type {number | null} */
    this.start = null;
    this.flags = 0;
    this.cause = 0;
    this.className = "";
    /** @type {Attempt[]} A suite has one, for its output. */
    this.attempts = NONE;
    this.deciding = 0;
    /** @type {Property[]} */
    this.properties = NONE;
    /** @type {Sample[]} */
    this.samples = NONE;
  }

  get flaky() {
    return this.kind === "case" && (this.flags & CASE_FLAG.flaky) !== 0;
  }

  get message() {
    return this.attempts[this.deciding]?.message ?? "";
  }

  /** @param {string} key */
  property(key) {
    return this.properties.find((property) => property[0] === key)?.[1];
  }

  /** From the top down, without the root. */
  ancestors() {
    const found = [];
    for (let item = this.parent; item?.parent; item = item.parent) found.push(item);
    return found.reverse();
  }
}

/** @param {number | null} microseconds */
function toSeconds(microseconds) {
  return microseconds === null ? null : microseconds / 1e6;
}

export class Report {
  root = new Item("root", "", null, 0);
  /** Parents come before their children. */
  items = [this.root];
  /** @type {Item[]} Empty unless there are several. */
  runs = [];
  /** @type {Item[]} */
  suites = [];
  /** @type {Item[]} In the order of the index. */
  cases = [];
  /** @type {Item[]} By the number of a text. */
  textOwners = [];

  /**
   * @param {RunRecord[]} runs
   * @param {SuiteRecord[]} suites
   */
  constructor(runs, suites) {
    for (const run of runs) this.runs.push(this.addRecord("run", run, this.root));
    for (const suite of suites) this.addSuite(suite);
    for (let i = this.items.length - 1; i > 0; i--) addUp(this.items[i]);
  }

  /**
   * @param {Item["kind"]} kind
   * @param {string} label
   * @param {Item} parent
   */
  add(kind, label, parent) {
    const item = new Item(kind, label, parent, this.items.length);
    if (parent.children === NONE) parent.children = [];
    parent.children.push(item);
    this.items.push(item);
    return item;
  }

  /**
   * @param {"run" | "suite"} kind
   * @param {RunRecord} record
   * @param {Item} parent
   */
  addRecord(kind, record, parent) {
    const item = this.add(kind, record.name, parent);
    item.start = toSeconds(record.start);
    item.properties = record.properties ?? NONE;
    return item;
  }

  /** @param {SuiteRecord} record */
  addSuite(record) {
    const suite = this.addRecord("suite", record, this.runs[record.run] ?? this.root);
    this.suites.push(suite);
    suite.time = toSeconds(record.time);
    suite.flags = record.flags;
    suite.attempts = [this.readAttempt([0, null, record.channels], suite)];

    // Classes are a level of the tree where they tell a suite's cases apart, and still group some.
    const top = record.cases.filter((row) => row[0] === 0);
    const classNames = new Set(top.map((row) => row[5]?.class));
    const grouped = classNames.size > 1 && classNames.size < top.length;
    /** @type {Map<string, Item>} */
    const classes = new Map();
    /** @type {Item[]} */
    const path = [];
    for (const row of record.cases) {
      const depth = row[0];
      const name = grouped && depth === 0 ? row[5]?.class : "";
      if (name && !classes.has(name)) classes.set(name, this.add("class", name, suite));
      path[depth] = this.addCase(row, depth ? path[depth - 1] : (classes.get(name ?? "") ?? suite));
    }
  }

  /**
   * Records are taken apart as objects are, which is several times quicker than as arrays.
   * @param {CaseRecord} record
   * @param {Item} parent
   */
  addCase({ 1: counts, 2: joint, 3: shortName, 4: attempts, 5: more }, parent) {
    const item = this.add("case", shortName, parent);
    this.cases.push(item);
    if (joint) item.name = parent.name + joint + shortName;
    item.counts = counts !== 0;
    item.attempts = attempts.map((attempt) => this.readAttempt(attempt, item));
    if (more) {
      item.deciding = more.deciding;
      item.cause = more.cause;
      item.flags = more.flags;
      item.className = more.class ?? "";
      item.properties = more.properties ?? NONE;
      item.samples = more.samples ?? NONE;
    }
    item.status = item.attempts[item.deciding].status;
    item.time = item.attempts[item.deciding].time;
    return item;
  }

  /**
   * @param {AttemptRecord} record
   * @param {Item} owner
   * @returns {Attempt}
   */
  readAttempt({ 0: status, 1: time, 2: channels, 3: message = "", 4: file = "", 5: line }, owner) {
    const firstText = this.textOwners.length;
    for (let left = channels; left; left &= left - 1) this.textOwners.push(owner);
    const location = line ? `${file}:${line}` : file;
    return {
      status: STATUSES[status],
      time: toSeconds(time),
      message,
      location,
      channels,
      firstText,
    };
  }
}

/**
 * Completes an item whose children are complete.
 * @param {Item} item
 */
function addUp(item) {
  if (item.kind === "case" && !item.children.length) return;
  const totals = (item.totals = { all: 0, pass: 0, fail: 0, error: 0, skip: 0, flaky: 0 });
  const keys = /** @type {(keyof typeof totals)[]} */ (Object.keys(totals));
  for (const part of [item, ...item.children]) {
    if (part !== item && part.totals) {
      for (const key of keys) totals[key] += part.totals[key];
    } else if (part.counts) {
      totals.all++;
      totals[part.status]++;
      totals.flaky += Number(part.flaky);
    }
    const isSum = item.kind === "run" || item.kind === "class";
    if (isSum && part.time !== null) item.time = (item.time ?? 0) + part.time;
  }
  if (item.kind === "case") return;
  const ran = totals.pass || item.flags & SUITE_FLAG.failuresOnly || item.kind === "run";
  item.status = totals.fail ? "fail" : totals.error ? "error" : ran ? "pass" : "skip";
}
