"""Where webhooks may be sent."""

from ipaddress import ip_network

from config import environment as env

GOLF_WEBHOOK_NETWORKS = env.read(
    "GOLF_WEBHOOK_NETWORKS",
    lambda text: [ip_network(cidr, strict=False) for cidr in text.replace(",", " ").split()],
    "",
    "networks such as 10.1.2.0/24, separated by commas",
)
