// What the build tells a page, and what the page's Python answers.

interface Layout {
  folder: string;
  width: number;
  height: number;
  views: number;
  panes: [number, number][];
}

interface Recording {
  url: string;
  chunk: number;
  controls: { labels: string[] }[];
  wide: Layout;
  phone: Layout;
}

type Picture = [svg: string, readout: string, view: number];

/** As in a notebook. */
interface Output {
  output_type: string;
  text?: string;
  traceback?: string[];
  data?: Record<string, any>;
}

interface Result {
  source: string;
  outputs: Output[];
  status: "blank" | "error" | "wrong" | "passed" | null;
}

/** docs/book.md describes this, as it is stored. */
interface Work {
  draft?: string;
  checked?: string;
  result?: Result;
}

/** See tasks.py. */
interface Task {
  name: string;
  kind: "choice" | "value" | "code" | "jupyter";
  cell: number;
  head: string;
  blank: string;
  tail: string;
  setup: string[];
  elsewhere: string[];
  replies: Record<string, Result>;
}

interface Practice {
  ask: string;
  seed: number;
  question: string;
  head: string;
  tail: string;
}

/** See `answer` in runner.py. */
interface Job {
  before: string[];
  kind: string;
  head: string;
  typed: string;
  tail: string;
}

type PythonParts = Record<"interpreter" | "library" | "numpy" | "course", { url: string; size: number }>;

interface Page {
  explorers: Record<string, Recording>;
  tasks: Task[];
  python: PythonParts;
  worker: string;
  editor: string;
  notebook: { name: string; url: string };
  index: string;
}

interface Section {
  id: string;
  chapter: string;
  title: string;
  text: string;
  code: string;
}
