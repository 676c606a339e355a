"""Players written from their descriptions with the engine alone, to check the bots against."""

from game.engine import ACE, DEAL, WIN, Discard, Move, Status


def random_game(position, rules, chance):
    """Discard all that can go and fill each empty column, choosing at random. Then deal."""
    return _game(position, rules, lambda _, moves: chance.choice(moves))


def tipped_game(position, rules, chance):
    """The same, but prefer a move that uncovers a discard, and then an ace's."""

    def choose(position, moves):
        freeing = [move for move in moves if _discards(rules.apply(position, move), rules)]
        aces = [move for move in moves if position.columns[move.source][-1].rank == ACE]
        return chance.choice(freeing or aces or moves)

    return _game(position, rules, choose)


def wins_of(player, start, rules, tries, chance):
    return sum(player(start, rules, chance)[0] == WIN for _ in range(tries))


def _discards(position, rules):
    return [action for action in rules.legal_actions(position) if isinstance(action, Discard)]


def _game(position, rules, choose_move):
    """The cards left, and the line."""
    line = []
    while rules.status(position) is Status.PLAYING:
        moves = [
            action
            for action in rules.legal_actions(position)
            if isinstance(action, Move) and len(position.columns[action.source]) > 1
        ]
        discards = _discards(position, rules)
        line.append(discards[0] if discards else choose_move(position, moves) if moves else DEAL)
        position = rules.apply(position, line[-1])
    return rules.cards_left(position), line
