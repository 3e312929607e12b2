// The shapes of what critcore.bridge sends.

type Values = Record<string, string | number | boolean>;
type DiceGiven = Record<string, string | number>;

interface Field {
  name: string;
  title: string;
  type: "number" | "yes-no" | "choice";
  options: [value: string, label: string][];
  help?: string;
  blank?: string;
  min?: number;
  quick?: number[];
  default?: string | number | boolean;
  start?: string | number | boolean;
  required?: boolean;
  buttons?: boolean;
  more?: boolean;
  victim?: boolean;
  remember?: boolean;
  "fight-only"?: boolean;
}

interface SystemForm {
  id: string;
  name: string;
  inputs: Field[];
  needs: string[][];
  plain: boolean;
}

interface Glance {
  fate: string;
  bleeding: string;
  can: { state: string; next: string; text: string }[];
}

interface Question {
  name: string;
  key: string;
  kind: "test" | "choice" | "input";
  prompt: string;
  about: string;
  options: { value: string; label: string; text: string }[];
}

interface Die {
  key: string;
  name: string;
  label: string;
  dice: string | null;
  value: number | string;
}

interface WantedDie {
  key: string;
  label: string;
  dice: string;
  accepted?: string;
  words?: string[];
}

interface OutcomeRow {
  table: string;
  low?: number;
  title: string;
  colour: string;
  range: string;
  source: string;
  anchor: string;
  lookup: boolean;
}

interface Outcome {
  system: string;
  fate: string;
  glance: Glance;
  facts: string[];
  rows: OutcomeRow[];
  sections: { row: number | null; lines: string[] }[];
  pending: Question[];
  dice: Die[];
  trace: { text: string; die?: number | null }[];
  /** Missing in a shared result, which cannot be rolled again. */
  inputs?: Values;
}

interface Result {
  outcome: Outcome;
  title: string;
  text: string;
  link: string | null;
  published: boolean;
}

interface Span {
  max: string;
  text: string;
}

interface Odds {
  fate: Record<"alive" | "fleeing" | "dying" | "dead", Span>;
  bleeding: Span;
  permanent: Span;
  rows: { table: string; low: number; text: string }[];
}

interface Effect {
  id: number;
  kind: string;
  wound: number | null;
  line: string;
  when: string;
  amount?: number | string | null;
  until?: string;
  lasts?: { amount: number; unit: string };
}

interface Injury {
  id: number;
  title: string;
  round: number;
  notes: string[];
  treated?: boolean;
  recovered?: boolean;
  treatment: { text: string; prices: string[]; results: string[]; skill: string | null } | null;
}

interface Card {
  name: string;
  fate: string;
  wounds: number | null;
  lost: number;
  glance: Glance;
  next: string[];
  characteristics: Values;
  base: Values;
  conditions: Record<string, number>;
  effects: Effect[];
  later: Effect[];
  injuries: Injury[];
  pending: (Question & { id: number; round: number })[];
  sets: Values;
  can_combine: boolean;
}

interface FightRules {
  form: SystemForm;
  fields: Field[];
  pool: string;
  reprieve: string;
  unit: string;
  conditions: string[];
}

interface FightHeader {
  length: number;
  head: number;
}

interface FightView {
  round: number;
  round_length: number;
  names: string[];
  cards: Card[];
  log: { round: number; text: string; lines: string[] }[];
  header: FightHeader;
  from: number;
  events: object[];
  rules?: FightRules;
  latest?: { text: string; lines: string[]; action: string };
  result?: Result & { name: string };
}

interface FightRecord {
  id: string;
  revision: number;
  title: string;
  updated: number;
  header: FightHeader;
}

interface Sheet {
  id: string;
  title: string;
  dice: string;
  columns: string[];
  presets: Values;
  rows: {
    low: number;
    range: string;
    anchor: string;
    title: string;
    colour: string;
    rules: string[];
    cells: string[];
    chances: [column: string, chance: string][];
  }[];
}

interface SourceFile {
  name: string;
  text: string;
}

interface TableSet {
  id: string;
  revision: number;
  name: string;
  files: SourceFile[];
  dice?: Record<string, string>;
  data: object;
}

interface InstalledSet {
  key: string;
  form: SystemForm;
  tables: Sheet[];
}

interface Preview {
  record: Omit<TableSet, "id" | "revision">;
  tables: Sheet[];
  warnings: { text: string; table: string | null; low: number | null }[];
  guessed: string[];
}

interface Window {
  /** A worker that the page's head started, and what it has reported so far. */
  critcoreEarly?: { worker: Worker; events: Event[] };
}
