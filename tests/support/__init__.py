"""What the tests share: small real binaries and archives, and servers on loopback."""
