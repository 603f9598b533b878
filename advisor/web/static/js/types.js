// The shapes of the server's JSON. advisor/gamekit/view.py and advisor/web/state.py say what the fields mean.

/** @typedef {Record<string, any>} Details */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{name: string, kind: string, x: number, y: number, marks: string[], setting: string, details: Details}} Place */
/** @typedef {{id: string, kind: string, place: string, label: string, count: number, marks: string[], reach: string[], setting: string, details: Details}} Piece */
/** @typedef {{kind: string, label: string, value: string | number, most: number | null, marks: string[], setting: string, name: string, words: string, note: string, details: Details}} Item */
/** @typedef {{kind: string, title: string, items: Item[], marks: string[], setting: string, place: string, words: string, details: Details}} Panel */
/** @typedef {{heading: string, places: Place[], links: [string, string][], pieces: Piece[], panels: Panel[]}} Board */
/** @typedef {{text: string, verb: string, label: string, words: string, targets: string[], cost: string, chance: number | null, path: string[], pictures: Details[], guess: string, spoken: string, builder: string}} Step */
/** @typedef {{group: string, title: string, words: string, state: string, droppable: boolean, label: string, text: string}} Guess */
/** @typedef {{kind: string, text: string, paths: string[][]}} GameEvent */
/** @typedef {{text: string, label: string, kind: string, details: Details}} Option */
/** @typedef {{label: string, kind: string, options: Option[], value: string[], least: number, most: number, joiner: string, empty: string, typed: string}} Blank */
/** @typedef {{label: string, template: string, blanks: Blank[], joiner: string, rows: string[][][] | null, prefix: string, field: string}} Builder */
/** @typedef {{key: string, prompt: string, hint: string, default: string | null, screen: string}} Question */
/** @typedef {{number: number, turn: number, text: string, remark: string, spoken: string}} Line */
/** @typedef {{steps: Step[], win: number, odds: string, margin: string, reasons: string[], spare: number[], stops_at: string}} Plan */
/** @typedef {Record<string, [number, number][]>} Arrangement */

/**
 * @typedef {object} Advice
 * @property {Plan[]} plans
 * @property {string | null} alarm
 * @property {string[]} alarm_places
 * @property {string[]} hints
 * @property {string[]} hint_places
 * @property {string | null} weighing
 * @property {string | null} pace
 * @property {string} alone the chance without advice, in the turn in which it changes
 * @property {string[]} new_aims of the game plan, likewise
 * @property {boolean} all_new
 * @property {number} simulations
 */

/**
 * @typedef {object} Table
 * @property {Guess[]} guesses
 * @property {boolean} checking the guesses have to be shown before any advice
 * @property {number} turn
 * @property {string | null} ending
 * @property {"playing" | "won" | "lost"} result
 * @property {string[]} awaited the seats that have something to enter
 * @property {boolean} deciding
 * @property {string[]} notes
 * @property {string} notice for this seat alone
 * @property {Board} board
 * @property {(Question & {offers: Step[]}) | null} question
 * @property {Builder[]} builders
 * @property {Advice | null} advice
 * @property {{prompt: string, offers: Step[]} | null} ahead the card that the best plan turns
 * @property {GameEvent[]} events
 * @property {GameEvent[]} earlier
 * @property {string} revision what was undone or amended, if the events say how to put the real table right
 * @property {number} chosen how many of the entries are steps
 * @property {Line[]} log
 */

/** @typedef {{questions: (Question & {answer: string | null, standing: string | null})[], may_start: boolean, begun: boolean, board: Board | null}} SetUp */

/**
 * @typedef {object} State
 * @property {string} game
 * @property {string} mode
 * @property {number} version
 * @property {number} revision
 * @property {Arrangement} arrangement
 * @property {string | null} seat
 * @property {Seat[]} seats
 * @property {SeatChange[]} seat_changes
 * @property {Table} [table]
 * @property {SetUp} [set_up]
 */

/** @typedef {{after: number, turn: number, text: string, routine: boolean}} SeatChange `after` so many entries */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} taken
 * @property {boolean} away
 * @property {SeatRequest} [request]
 */

/**
 * @typedef {object} SeatRequest
 * @property {number} number
 * @property {string} by
 * @property {boolean} mine
 * @property {boolean} to_answer
 * @property {number} lacking how many more of `awaited` have to agree
 * @property {string[]} awaited
 */

// The page's own.

/** @typedef {{path: string[], number?: number, kind?: string}} Arrow */

/**
 * Something that the player has touched.
 * @typedef {object} Touch
 * @property {string} title
 * @property {string[]} names by which a step may name it among its targets
 * @property {string} setting
 * @property {Place} [place]
 * @property {string} [piece] its label
 * @property {string} [text] what its card says
 */

/**
 * What is drawn over the board for the moment.
 * @typedef {object} Overlay
 * @property {Arrow[]} [arrows]
 * @property {string[]} [open] the places that may be tapped next
 * @property {string[]} [chosen]
 * @property {string[]} [alarmed]
 * @property {string[]} [hinted]
 * @property {GameEvent} [event]
 * @property {{from: string, to: Point, words: string}} [ghost] a tunnel that is being drawn
 */

/** What a player has opened in the pane, with whatever else its kind needs. @typedef {{kind: string, stamp?: string} & Record<string, any>} Task */

/** @typedef {{taken: string[], typed: string}} Filling */
/** @typedef {{kind: string, fillings: Filling[], counts: boolean, isSet: boolean}} Part it `counts` once it is chosen, and `isSet` once a blank is */
/** @typedef {{parts: Part[], at: number, basis?: string, handed?: Record<string, Filling>}} Section `at` is the part in hand, and `basis` what the table had */
/** @typedef {{title: string, stamp: string, words: string, typed: string, sections: Record<string, Section>, seen?: object}} Draft */

/**
 * What fills the pane, and what that makes of the board.
 * @typedef {object} Pane
 * @property {import("./dom.js").Child} content
 * @property {import("./dom.js").Child} [dock] the buttons that stay in reach below it
 * @property {string} [key] it is scrolled to its top when this changes
 * @property {Overlay} [overlay]
 * @property {(touch: Touch) => boolean} [touch] true if it has a use for it
 * @property {(place: string, to: Point, dropped: boolean) => void} [drag]
 * @property {Arrangement} [arrangement] as a finger has it for the moment
 * @property {boolean} [isTall] on a phone, it has the room of the board too
 * @property {boolean} [alone] it has the whole screen
 */

/**
 * What a pane may ask of the game's screen.
 * @typedef {object} Desk
 * @property {State} state
 * @property {import("./api.js").Api} api
 * @property {(entry: string, own?: boolean) => Promise<boolean>} enter the tutor may hold back the player's `own` steps
 * @property {(path: string, body: object) => Promise<any>} change any other request that answers with the game
 * @property {(task: Task) => void} open
 * @property {(kind: string, subject: string | number, title: string) => {key: string, title: string, stamp: string}} about a form
 * @property {string} mode how much the advisor says unasked
 */

/** @typedef {{method: string, path: string, query: Record<string, string>, body: string}} Request */
/** @typedef {{status: number, data: any}} Answer with an HTTP status, or 0 if the advisor was not reached */

export {};
