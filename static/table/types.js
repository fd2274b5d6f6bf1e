// The shapes that the table's scripts pass about. No browser loads this file.
// Entries, drafts and copies of games are kept on tablets, so later releases must read them.

/** @typedef {number} Seat */

/** @typedef {number | string | string[]} Hand A total, perhaps as it was typed, or the cards that were tapped. */

/**
 * As in `rummy/moves.py`. Each kind has only some of the fields.
 * @typedef {object} Move
 * @property {string} id
 * @property {string} kind
 * @property {number} [round]
 * @property {Seat} [seat]
 * @property {string} [target]
 * @property {Seat | null} [out]
 * @property {boolean} [out_known]
 * @property {Record<Seat, Hand>} [hands]
 * @property {Record<string, Seat | Seat[]>} [bonuses]
 * @property {Record<Seat, number>} [buys] Only a correction sets them. Other moves say what this device saw.
 * @property {string} [replaces]
 * @property {boolean} [totals_stand]
 * @property {Seat | null} [after]
 * @property {number | null} [start]
 * @property {Seat[]} [order]
 * @property {number} [points]
 * @property {string} [note]
 * @property {Record<Seat, number>} [totals]
 * @property {number | null} [rounds]
 */

/**
 * What an entry may have besides a move's fields. `store/entries.py` reads it.
 * @typedef {object} Beside
 * @property {string} says The entry in words, for a message.
 * @property {string} [at]
 * @property {string} [deal] The one that it was made for.
 * @property {string} [name] Of someone who joins, or takes over a seat.
 * @property {string} [key]
 * @property {{ ante: number, go_out: number } | null} [pot]
 * @property {boolean} [counted] Whether buys are.
 * @property {string} [rules] Frozen.
 * @property {string | null} [rule_set]
 * @property {Seating} [seating]
 * @property {Record<Seat, Person>} [people]
 * @property {string} [day]
 * @property {string} [rematch_of]
 * @property {{ person?: Person, rules?: Rules }} [shown] For drawing until the laptop answers. It is not sent.
 * @property {{ reason: string, gone?: boolean }} [refused] `gone` if the laptop has no such game.
 */

/** @typedef {Move & Beside} Entry A move, the start of a game or another change to it, waiting on this device. */
/** @typedef {Omit<Entry, "id">} NewEntry */

/** @typedef {{ key: string, name: string, initials: string, colour: number }} Person */

/**
 * @typedef {object} Keys
 * @property {Record<string, number>} values
 * @property {string[]} order Of the cards on the pad.
 * @property {Record<string, string>} names
 * @property {number} highest
 * @property {number} mostCards
 */

/**
 * From `web/table/state.py`.
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} title With the counting.
 * @property {string} counting
 * @property {{ deal: number, buys: number | null, outPoints?: number, mayStop: boolean }[]} rounds
 * @property {{ words: string, brief: string[], note: string, likely: string }[]} contracts Bit n of the number
 * `likely` is set if a hand of that round can add up to n.
 * @property {boolean} clockwise
 * @property {Record<string, number>} values
 * @property {Keys} keys
 * @property {{ name: string, points: number, times: number, several: boolean }[]} bonuses
 * @property {boolean} hasBuys
 * @property {number | null} buysInGame
 * @property {number} buyCost
 * @property {number} penaltyCards
 * @property {string} buy
 * @property {string} buys
 * @property {{ ante: number, goOut: number } | null} pot
 * @property {Record<number, string>} packs The decks to fetch, by the number of players.
 * @property {import("../rules/topics.js").Topics} topics
 * @property {string} frozen The rules as the laptop stores them, but for the pot, which may have changed here.
 */

/** @typedef {{ seats: Seat[], dealer: Seat | null, on_paper: boolean, counts_buys: boolean }} Seating */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {Seat | null} dealer
 * @property {Set<Seat>} playing
 * @property {Record<Seat, number>} buys
 * @property {Move} [score]
 */

/** @typedef {{ round: Round, before: Move, after: Move, buysBefore: Record<Seat, number> }} Correction */

/** @typedef {{ kind: string, points: number, marked?: boolean }} Cell */

/**
 * A game as the laptop has it, from `web/table/state.py`. One that began here has no revision until it is home.
 * @typedef {object} Saved
 * @property {string} game
 * @property {string} [revision]
 * @property {string | null} [rematch]
 * @property {string | null} ruleSet
 * @property {number} [ruleCopy]
 * @property {Rules} rules
 * @property {Seating} seating
 * @property {Move[]} moves
 * @property {string[]} edits The ids of the other entries that it has taken.
 * @property {Record<Seat, Person>} people
 * @property {Record<Seat, Hand>} sent By guests' phones.
 * @property {string} day
 * @property {string} when That day, in words.
 * @property {string | null} [endedAt]
 * @property {string} note
 * @property {boolean} [binned]
 * @property {string[]} corrected
 */

/**
 * All that it takes to start a game.
 * @typedef {object} SetUp
 * @property {string | null} ruleSet
 * @property {Rules} rules
 * @property {Person[]} people Clockwise.
 * @property {number} dealer A place among them.
 * @property {boolean} countsBuys
 * @property {string} [rematchOf]
 */

/**
 * A rule set, with the choices of its last game.
 * @typedef {object} Offer
 * @property {string} id
 * @property {boolean} ours
 * @property {boolean} forPot
 * @property {string} counting
 * @property {boolean} countsBuys
 * @property {{ name: string, label: string, explained: string }[]} countings
 * @property {Rules[]} ways The usual counting, then each other one. They hold the stakes to offer.
 */

/**
 * From `web/table/kept.py`.
 * @typedef {object} Kit
 * @property {string} stamp
 * @property {Person[]} people
 * @property {Offer[]} games
 * @property {string} chosen
 * @property {SetUp | null} last
 * @property {Saved[]} open
 */

/**
 * A round as far as it has been entered.
 * @typedef {object} Draft
 * @property {number} round
 * @property {Seat} chosen
 * @property {Seat | null} out
 * @property {Record<Seat, Hand>} hands
 * @property {Record<string, Seat | Seat[] | null>} bonuses
 * @property {boolean} [fresh] The next digit or card starts the hand again.
 * @property {string} [asked] What was queried, and stands if it is saved again.
 * @property {Seat[]} [unsure] Hands into which a tap may have gone twice, or not at all.
 * @property {Seat[]} [unseen] Hands from an undone round that Next has still to stop at.
 * @property {string} [undone] The score from which the hands were brought back.
 * @property {string} [replaces] The score that this corrects.
 * @property {Record<Seat, number>} [buys]
 * @property {string} [mends] The refused move whose place this takes.
 */

export {};
