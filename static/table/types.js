// The shapes that the table's scripts pass about. No browser loads this file.
// Entries, drafts and copies of games are kept on tablets, so later releases must read them.

/** @typedef {number} Seat */

/** @typedef {number | string | string[]} Hand A total, which older releases kept as text, or the cards. */

/** @typedef {(number | string)[]} Parts A hand on the pad: the numbers typed and the cards tapped, in order. */

/**
 * As in `rummy/moves.py`. Each kind has only some of the fields.
 * @typedef {object} Move
 * @property {string} id
 * @property {string} kind
 * @property {string} [at]
 * @property {number} [round]
 * @property {Seat} [seat]
 * @property {string} [target]
 * @property {Seat | null} [out]
 * @property {Record<Seat, Hand>} [hands]
 * @property {Record<Seat, number>} [missed] Scores typed for those who missed the round.
 * @property {Record<string, Seat | Seat[]>} [bonuses]
 * @property {Record<Seat, number>} [buys] Only a correction sets them.
 * @property {string} [replaces]
 * @property {Seat | null} [after]
 * @property {number | null} [start]
 * @property {Seat[]} [order]
 * @property {number} [points]
 * @property {string} [note]
 */

/**
 * What an entry may have besides a move's fields. `store/entries.py` reads it.
 * @typedef {object} Beside
 * @property {string} [name] Of someone who joins, or takes over a seat.
 * @property {string} [key]
 * @property {{ ante: number, go_out: number } | null} [pot]
 * @property {boolean} [counted] Whether buys are.
 * @property {string} [rules] Frozen.
 * @property {string} [rematch_of]
 * @property {string} [stakes_as_of]
 * @property {{ person?: Person, rules?: Rules }} [shown] For drawing until the laptop answers. It is not sent.
 */

/** @typedef {Move & Beside} Entry A move, the start of a game or another change to it, waiting on this device. */
/** @typedef {Omit<Entry, "id">} NewEntry */

/** @typedef {{ key: string, name: string, initials: string, colour: number, face?: string }} Person */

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
 * @property {{ words: string, note: string, likely: string }[]} contracts Bit n of the number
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
 * @property {string} [household]
 * @property {string} [revision]
 * @property {string | null} [rematch]
 * @property {string | null} ruleSet
 * @property {string} [rulesStamp]
 * @property {Rules} rules
 * @property {Seating} seating
 * @property {Move[]} moves
 * @property {string[]} edits The ids of the other entries that it has taken.
 * @property {Record<Seat, Person>} people
 * @property {string} [deal] The one that those hands were sent for.
 * @property {Record<Seat, Hand>} sent By guests' phones.
 * @property {string} day
 * @property {string} [precision]
 * @property {string | null} [begunOn]
 * @property {string} when That day, in words.
 * @property {string | null} [endedAt]
 * @property {string} note
 * @property {boolean} [binned]
 * @property {string} [notice] What every screen is told about the latest change.
 * @property {string | null} [guests] The link for their phones.
 * @property {boolean} [twoWays] The family has yet to say which version to keep.
 * @property {string} [honour] The best thing that the book can say of the win.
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
 * @property {string | null} [began] When that game did.
 * @property {string | null} [endedAt]
 */

/**
 * A rule set, with the choices of its last game.
 * @typedef {object} Offer
 * @property {string} id
 * @property {boolean} ours
 * @property {boolean} forPot
 * @property {string} counting
 * @property {boolean} countsBuys
 * @property {string | null} [stakesEditedAt]
 * @property {{ name: string, label: string, explained: string }[]} countings
 * @property {Rules[]} ways The usual counting, then each other one. They hold the stakes to offer.
 */

/**
 * From `web/table/kit.py`.
 * @typedef {object} Kit
 * @property {string} stamp
 * @property {Person[]} people
 * @property {Offer[]} games
 * @property {string} chosen
 * @property {SetUp | null} last
 * @property {Saved[]} open
 * @property {string} [household]
 * @property {string} [notices] This and the next two are parts of Home, as HTML.
 * @property {string} [memories]
 * @property {string} [welcome]
 */

/**
 * A round as far as it has been entered.
 * @typedef {object} Draft
 * @property {number} round
 * @property {Seat} chosen
 * @property {Seat | null} out
 * @property {Record<Seat, Hand | Parts>} hands
 * @property {Record<string, Seat | Seat[] | null>} bonuses
 * @property {boolean} [fresh] The next digit or card starts the hand again.
 * @property {Record<Seat, number>} [accepted] Unlikely totals that the scorer has said are right.
 * @property {Seat[]} [unseen] Hands from an undone round that Next has still to stop at.
 * @property {boolean} [undone] The hands are those of a round that was undone.
 * @property {string} [replaces] The score that this corrects.
 * @property {Record<Seat, number>} [buys]
 */

export {};
