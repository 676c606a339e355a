"""Friendly names for players who haven't chosen one."""

import secrets

_ADJECTIVES = """
    Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosmic Cosy Curious Dapper Daring
    Deft Eager Fancy Fleet Gallant Gentle Golden Happy Hardy Honest Jaunty Jolly Keen Kind
    Lively Lucky Mellow Merry Mighty Nifty Nimble Noble Patient Plucky Polite Quick Quiet Silver
    Snappy Steady Sunny Swift Tidy Velvet Wise Witty
"""
_ANIMALS = """
    Alpaca Badger Bison Condor Crane Cricket Dolphin Egret Falcon Ferret Finch Fox Gazelle Gecko
    Hare Hedgehog Heron Ibex Jaguar Kestrel Koala Lark Lemur Llama Lynx Magpie Marmot Marten
    Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Pelican Penguin Puffin Quokka
    Raven Robin Seal Sparrow Tapir Toucan Wombat Wren
"""


def friendly_name(digits: int) -> str:
    """A name like "Plucky Otter 42", ending in a number with that many digits."""
    number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
    return f"{secrets.choice(_ADJECTIVES.split())} {secrets.choice(_ANIMALS.split())} {number}"
