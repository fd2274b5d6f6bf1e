// Reads games from test_replay.py, and prints what the browser's modules make of each.
const { limits, games } = await new Response(Deno.stdin.readable).json();
globalThis.document = { getElementById: () => ({ dataset: { limits: JSON.stringify(limits) } }) };
const { refusalOf } = await import("../../../static/table/game/check.js");
const { bySeat, Game } = await import("../../../static/table/game/replay.js");
const { notes, outcome, payout, story, written } = await import("../../../static/table/game/telling.js");

function asTheBrowserSees(game, next) {
  const now = game.current;
  return {
    status: game.status,
    rows: game.rows.map((row) => bySeat(game.order, (seat) => [row[seat].points, written(row[seat])])),
    totals: game.totals,
    places: game.places,
    winners: game.winners,
    money: game.money && [game.money.pot, game.money.goOuts, game.money.net],
    now: now && [now.number, now.dealer, game.deal, [...now.playing].sort((one, other) => one - other)],
    buysLeft: now && bySeat(game.order, (seat) => game.buysLeft(seat, now)),
    mayStop: game.mayStop,
    steps: [game.done, game.undone].map((stack) => stack.map(({ id }) => id)),
    rematch: [game.staying, game.dealerOfRematch],
    notes: notes(game),
    ending: !now && [outcome(game), story(game), payout(game)],
    refusal: refusalOf(game, next),
  };
}

const seen = games.flatMap(({ rules, seating, people, moves, steps }) =>
  steps.map(([made, next]) => asTheBrowserSees(new Game(rules, seating, moves.slice(0, made), people), next))
);
console.log(JSON.stringify(seen));
