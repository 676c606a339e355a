import hashlib

from game.bot import Expert, _mind, _weights, train
from game.engine import STANDARD, Position, shuffle


def test_training_is_as_it_was_when_the_weights_were_made():
    """If this fails, `acesup train_bot` no longer reproduces them: run it, and pin the new sum."""
    weights = train(STANDARD, 1000)
    assert hashlib.sha256(weights).hexdigest()[:16] == "aa12e9406bce0591"
    assert train(STANDARD, 1000, "another seed") != weights


def test_it_learns_from_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(_weights, "FOLDER", tmp_path)
    monkeypatch.setattr(_weights, "load", _weights.load.__wrapped__)
    starts = [Position.from_deck(shuffle(f"training {number}")) for number in range(2000)]

    def wins_after(games):
        (tmp_path / "standard.bin").write_bytes(train(STANDARD, games))
        monkeypatch.setattr(_mind, "_minds", _mind._Minds())
        return sum(Expert().play(start, STANDARD).cards_left == 4 for start in starts)

    assert wins_after(10_000) > 1.5 * wins_after(0)
