// The fields of the server's models that the scripts use. /openapi.json describes each one, and
// tests/web/test_script_types.py holds this file against it.

/**
 * @typedef {object} Box
 * @property {string} id
 * @property {string} name
 * @property {string} needs
 * @property {string} pays
 * @property {number[]} example
 * @property {number} example_points
 * @property {number | null} face
 * @property {number[]} values
 * @property {Record<number, number>} five_alike
 */

/**
 * @typedef {object} Scorecard
 * @property {string} name
 * @property {string} summary
 * @property {number} dice_count
 * @property {string} dice_in_letters
 * @property {number[]} weights
 * @property {boolean} in_order
 * @property {Box[]} boxes
 * @property {Section[]} sections
 * @property {Sum} total_row
 * @property {number} upper_target
 * @property {string[]} yahtzee_boxes
 * @property {number} upper_bonus
 * @property {number} yahtzee_bonus
 * @property {boolean} has_joker
 * @property {boolean} has_joker_after_a_zero
 * @property {string} yahtzee_name
 */

/**
 * @typedef {object} Entry
 * @property {string} box
 * @property {number} points
 * @property {number} yahtzee_bonus
 * @property {number[] | null} dice
 * @property {number} version
 * @property {FormerEntry[]} was
 * @property {string} words
 * @property {boolean} [pending] page only: the entry is not saved yet
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} bot
 * @property {Record<string, number>} boxes
 * @property {number} total
 * @property {Record<string, Figure[]>} sums
 * @property {number} upper_bonus
 * @property {number} yahtzee_bonus
 * @property {boolean} joker_ready
 * @property {number | null} joker_from
 * @property {number} next_yahtzee_bonus
 * @property {Entry[]} entries
 * @property {number | null} rank
 * @property {boolean} left
 * @property {boolean} phone
 * @property {string | null} device
 * @property {number} hints
 * @property {boolean} due
 * @property {boolean} can_undo
 * @property {TakenBack[]} undone
 * @property {Turn} turn
 */

/**
 * @typedef {object} Turn
 * @property {number | null} seat
 * @property {number[]} dice
 * @property {number[]} held
 * @property {number} rolls_left
 * @property {Record<string, number>} choices
 * @property {number} yahtzee_bonus
 * @property {string | null} joker
 * @property {string | null} words
 * @property {string | null} cheer
 * @property {boolean} [pending] page only: the server has yet to give these dice's points
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {number} revision
 * @property {string | null} seed_hash
 * @property {string | null} seed
 * @property {string} rules
 * @property {"real" | "virtual"} dice
 * @property {"off" | "hints" | "tutor"} coach
 * @property {string} started
 * @property {number} round
 * @property {boolean} finished
 * @property {boolean} abandoned
 * @property {number[]} winners
 * @property {string | null} result
 * @property {string | null} rematch
 * @property {string | null} daily
 * @property {string} origin
 * @property {Rival | null} rival
 * @property {Series} series
 * @property {boolean} can_add
 * @property {Player[]} players
 * @property {Turn} turn
 * @property {Scorecard} scorecard
 * @property {Abilities} can
 * @property {string | null} waiting
 */

/**
 * @typedef {object} Option
 * @property {string} move
 * @property {string} words
 * @property {number} expected
 * @property {number} cost
 * @property {number[] | null} hold
 * @property {string | null} box
 * @property {number | null} chance
 */

/**
 * @typedef {object} Pass
 * @property {boolean} shared
 * @property {boolean} house
 * @property {boolean} member
 * @property {boolean} invited
 * @property {boolean} creator
 * @property {number | null} seat
 * @property {number[]} seats
 * @property {boolean} may_sit
 * @property {string | null} loss
 * @property {boolean} unattended
 * @property {string | null} device
 */

/**
 * @typedef {object} Position
 * @property {string} rules
 * @property {string} card
 * @property {Record<string, number>} boxes
 * @property {Record<string, number>} pays
 * @property {number} upper_subtotal
 * @property {number[]} dice
 * @property {number} rolls_left
 * @property {Record<string, number>} choices
 * @property {number} yahtzee_bonus
 * @property {string | null} joker
 * @property {string[]} joker_steps
 */

/**
 * @typedef {object} ImportReport
 * @property {number | null} id
 * @property {boolean} ready
 * @property {number} games
 * @property {number} continued
 * @property {number} updated
 * @property {number} duplicates
 * @property {number} troubled
 * @property {number} deleted_here
 * @property {Record<string, number>} players
 * @property {string | null} first_date
 * @property {string | null} last_date
 * @property {string[]} rules
 * @property {string[]} notes
 * @property {number} problem_count
 * @property {Problem[]} problems
 * @property {{date: string | null, place: string, players: {name: string, total: number}[]}[]} preview
 * @property {{date: string | null, place: string, players: {name: string, total: number}[]}[]} last_games
 * @property {Sheet[]} sheets
 */

/** @typedef {{name: string, place: string, left_out: string | null, tables: Table[], more_tables: number}} Sheet */
/** @typedef {{layout: string, columns: Column[], rows: Row[]}} Table */
/** @typedef {{name: string, place: string, role: string}} Column */
/** @typedef {{number: number, place: string, role: string, cells: string[], rows_after: number}} Row */
/** @typedef {{setting: string, value: string}} Answer */
/** @typedef {{game: string, name: string, status: string, total: number | null, lost: number | null}} Attempt */
/** @typedef {{day: string, attempts: Attempt[]}} Day */
/** @typedef {{perfect: number, streak: number, marks: string[], text: string}} DailyResult */
/** @typedef {{right: number, tried: number}} Tally */
/** @typedef {{position: Position, own: number | null, played: string | null, cost: number | null, spoils: string | null, due: number, tally: Tally}} Exercise */
/** @typedef {{id: string, name: string, summary: string, base: string, changes: Record<string, number>, can: Abilities}} HouseRules */
/** @typedef {{no_coach: string | null, has_win_chances: boolean, has_other_phones: boolean, bot_levels: string[]}} Abilities */
/** @typedef {{box_rows: BoxRow[], sums: Sum[]}} Section */
/** @typedef {{name: string, box_ids: string[]}} BoxRow */
/** @typedef {{id: string, kind: string, name: string, note: string | null}} Sum */
/** @typedef {{points: number, text: string, tone: string | null}} Figure */
/** @typedef {{player: string, box: string, points: number}} FormerEntry */
/** @typedef {{entry: Entry, in_round: number, version: number}} TakenBack */
/** @typedef {{code: string, where: string, message: string, cell: string | null, value: string, answers: Answer[]}} Problem */
/** @typedef {{aims: Record<string, number>, how: string}} Aims */
/** @typedef {{link: string, qr_svg: string}} Link */
/** @typedef {Link & {address: string, code: string | null}} Invitation */
/** @typedef {{link: string, qr_svg: string, more: Link[], advice: string | null}} GameLink */
/** @typedef {{added: number, updated: number, games: SentGame[], doubts: Doubt[], challenge: Challenge | null, is_part: boolean}} Received */
/** @typedef {{id: string, date: string | null, rules_name: string, standing: string, change: string | null, to_play: string | null, players: SentPlayer[], rows: CardRow[]}} SentGame */
/** @typedef {{name: string, total: number, left: boolean, won: boolean}} SentPlayer */
/** @typedef {{name: string, kind: string, figures: string[][]}} CardRow */
/** @typedef {{name: string, near: string[]}} Doubt */
/** @typedef {{game: string, name: string, total: number, hints: number, daily: string | null, tries: OwnTry[]}} Challenge */
/** @typedef {{game: string, name: string, status: string, total: number}} OwnTry */
/** @typedef {{name: string, total: number, final: number, hints: number, entries: Entry[]}} Rival */
/** @typedef {{ranking: Place[], result: string | null, answers: string | null, against: string | null, decided: string | null, deciding_round: number | null, turns: SameTurn[][], waiting: string | null}} SameDice */
/** @typedef {{game: string, name: string, total: number, rank: number, lost: number | null, skill_rank: number | null, hints: number}} Place */
/** @typedef {{dice: number[], box: string, points: number, total: number, lost: number | null}} SameTurn */
/** @typedef {{seat: number, round: number, roll: number, dice: number[], held: number[]}} Roll */
/**
 * @typedef {object} Hint
 * @property {string} reason
 * @property {string} why
 * @property {string} plain
 * @property {Option[]} options
 * @property {string | null} to_win
 * @property {string | null} why_not
 * @property {boolean | null} exact
 */
/** @typedef {{version: number, chances: (number | null)[], decided: boolean}} WinChances */
/** @typedef {{expected: number, median: number, at_least: number | null, chances: number[]}} Outlook */
/** @typedef {{view: View, hint: Hint | null, cost: number | null}} Coached */
/** @typedef {{id: string, seat: number | null, creator: boolean, own: boolean, joined: string | null}} Device */
/** @typedef {{devices: Device[]}} Devices */
/** @typedef {{handovers: ("waiting" | "used" | "ended")[]}} Handovers */
/** @typedef {{game: string | null}} Joined */
/** @typedef {{players: Outlook[]}} Outlooks */
/** @typedef {{rolls: Roll[]}} Rolls */
/** @typedef {{games: number}} Series */
/** @typedef {{pad: PadRow[], column: number | null, feats: string[], next: NextPlayer[], next_bot: Bot | null}} Evening */
/** @typedef {{level: string, name: string}} Bot */
/** @typedef {{level: string, name: string, summary: string, wins: number, losses: number}} Rung */
/** @typedef {{rungs: Rung[], next: number}} Ladder */
/** @typedef {{words: string, round: number | null}} Takeaway */
/** @typedef {{players: (Takeaway | null)[]}} Takeaways */
/** @typedef {{game: string, status: string, total: number, counts: boolean}} OwnDay */
/** @typedef {{streak: number, days: Record<string, OwnDay>}} Calendar */
/** @typedef {{name: string, wins: number, total: number, scores: (PadScore | null)[]}} PadRow */
/** @typedef {{points: number | null, won: boolean}} PadScore */
/** @typedef {{name: string, bot: string | null, plays: boolean}} NextPlayer */

/**
 * What a move was chosen on: the saved game, and the page's own moves that were not saved yet.
 * @typedef {{version: number, after: string[]}} Basis
 */

/**
 * @typedef {object} Move
 * @property {string} type
 * @property {number} [seat]
 * @property {string} [box]
 * @property {number} [points]
 * @property {number[]} [dice]
 * @property {number[]} [hold]
 * @property {number} [rolls_left]
 * @property {number} [to_seat]
 * @property {string} [to_box]
 */
/** @typedef {{id: number, name: string}} Member */
/** @typedef {{members: Member[]}} Members */

export {};
