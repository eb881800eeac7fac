// The shapes of the Tafel's state and of its requests. The server's side is in `tafel/partie/display/scripts.py`.

/** A line in the list, saved or waiting. */
interface ShownLine extends Described {
  uid: string;
  version?: number;
  dealer: number;
  lineup: number[];
  out: number[];
  points: Points;
  declarers: number[];
  series?: number; // where not the first
  struck?: boolean;
  theirs?: boolean;
  rounds?: Round[];
  called?: number;
  waiting?: boolean;
}

/** A line in the outbox; see docs/formats.md. */
interface WaitingLine extends Partial<Described> {
  uid: string;
  no: number;
  after: string;
  fields: string;
  played: { lineup: number[]; rules: Rules; dealer: number; bock: number; ramsch_round: boolean };
  points: Points;
  declarers: number[];
  dealer: number;
  passed?: boolean;
  again?: boolean;
  startsBock?: boolean;
  label?: string;
  at?: number;
  begun?: string;
  series?: number;
  names?: Table["names"];
  doubtful?: number;
  tried?: boolean;
  withdrawn?: undefined;
}

/** In the outbox, a line that is to be struck, if it has arrived and is still at this version. */
interface Withdrawal {
  uid: string;
  withdrawn: true;
  version?: number;
  back?: NextGame; // it is to stand again after all, and this follows it
}

type NextGame = Pick<Tafel, "dealer" | "rounds" | "series">;

/** A game that the arrow has taken back, with all that is needed to bring it back. */
interface TakenBack {
  uid: string;
  facts: { no: number; numbers: string };
  after: string; // the list's last line without it
  waiting?: WaitingLine; // if it was not known to be saved
  next: NextGame;
}

/** What this phone has just mended, undone or redone; see `tafel/partie/display/step.py`. */
interface StepNote {
  text: string;
  key: string;
  route: "undo" | "redo";
  arrow: string;
}

type Outgoing = WaitingLine | Withdrawal;

/** The series that a game belongs to. */
interface Series {
  number: number;
  length: number; // 0 is open
  played: number;
  called: boolean; // begun by hand, with no game yet
}

/** The Partie as the server has it. */
interface Tafel {
  build: string;
  version: number;
  closed: boolean;
  revanche: string; // its key to watch, once there is one
  series: Series;
  laterLength: number | null; // of the series after it; a tournament's table has none
  step: StepNote | null;
  table: Table;
  rulesSentence: string;
  dealer: number;
  rounds: Round[];
  bockCalled: number;
  beaten: string;
  bierlachsFrom: number; // the series in which it began anew after a lost one, or 0
  paper: string; // says that the places hold a list from paper
  places: { rank: number; seat: number; total: number }[];
  lines: ShownLine[];
}

/** Where the table stands before a game. */
interface Turn {
  no: number;
  after: string;
  deal: Deal;
  series: Series;
  rounds: Round[];
  totals: Points;
}

interface QuestionSide {
  numbers: string;
  game: string;
  at: string | null; // when it was entered
}

interface QuestionRow {
  no: number;
  saved?: QuestionSide;
  waiting?: QuestionSide;
  becomes: string;
  index?: number;
  choices?: [slot: number, label: string][];
}

/** The server's question about the waiting lines; see `tafel/rules/alignment.py` for the slots. */
interface Question {
  version: number;
  slots: number[];
  recount: boolean | null;
  reason: string;
  rows: QuestionRow[];
  strikes: boolean; // saving would strike a game that has no equal on the list
  result: string;
}

interface Answer {
  version: number;
  slots: number[];
  recount: boolean;
  sent?: number; // the lines that were asked about. One that had arrived before has no slot
  changed?: number;
  final?: boolean;
}

interface Parcel {
  withdrawn?: { uid: string; version?: number; back?: true };
  after?: string | null;
  no?: number;
  lines?: (Pick<WaitingLine, "uid" | "fields" | "played" | "points" | "series" | "names"> & {
    age: number | null;
    begun: { after: string | null } | null;
  })[];
  answer?: Answer | null;
}

/** The server's reply. Status 0 is none. */
interface Reply {
  status: number;
  id?: string;
  writer?: boolean;
  tafel?: Tafel;
  since?: number;
  question?: Question;
  reason?: string;
  unusable?: string;
  deleted?: boolean;
  exists?: boolean;
}

/** All that the Tafel's page shows. */
interface State {
  url: string;
  writer: boolean;
  tafel: Tafel;
  outbox: Outgoing[];
  stored: boolean; // whether the phone was able to store the outbox
  face: Face; // that this phone prefers
  draft: Draft;
  begun: string | null; // the last line when the draft was opened, once others have come since
  online: boolean;
  link: "good" | "replaced" | "deleted";
  trouble: string; // why the waiting lines are not being saved
  stuck: string[]; // the lines that never will be, as things stand
  notice: string;
  question: Question | null;
  answer: Answer | null;
  undoing: string; // the line that the table is asked about before it is taken back
  takenBack: TakenBack[]; // since this phone last entered a game, the latest last
  awake: boolean | null; // null where the phone cannot keep its screen on
}
