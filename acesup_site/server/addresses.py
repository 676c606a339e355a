"""Where the server listens, and the URLs at which people find it."""

import errno
import ipaddress
import socket

import ifaddr
from django.core.management import CommandError


def claim(host: str, port: int) -> str:
    """Check that ``host`` and ``port`` are ours to listen on, and return the IP address."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        socket.create_server((str(address[0]), port), family=family).close()
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"{host!r} is not an address or a known host name.") from None
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is already in use. Stop the program that has it, "
            f"or choose another with --port {port + 1 if port < 65535 else 8000}.",
            errno.EACCES: f"You may not use port {port}. Choose one above 1023 with --port.",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine.",
        }
        reason = reasons.get(error.errno or 0, f"Can't listen on {host}: {error.strerror}.")
        raise CommandError(reason) from None
    return str(address[0])


def is_everywhere(address: str) -> bool:
    return ipaddress.ip_address(address).is_unspecified


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that another device could use."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = (ipaddress.ip_address(ip) for ip in found if isinstance(ip, str))
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
