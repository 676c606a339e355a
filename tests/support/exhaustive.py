"""The plain way to solve: visit every position. It shares only the engine with the solver."""


def fewest_cards_left(start, rules, most_positions=None):
    """None if it has to give up."""
    seen, waiting = {start}, [start]
    fewest = rules.cards_left(start)
    while waiting and fewest > 4:
        if most_positions and len(seen) > most_positions:
            return None
        position = waiting.pop()
        for action in rules.legal_actions(position):
            after = rules.apply(position, action)
            if after not in seen:
                seen.add(after)
                waiting.append(after)
                fewest = min(fewest, rules.cards_left(after))
    return fewest
