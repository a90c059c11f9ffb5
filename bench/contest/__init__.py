"""The parts of bench/peers.py and bench/libraries.py."""
