"""Runs the Node client's own tests, which start their servers themselves."""

import re

from support import NODE_CLIENT, needs_node_client, shell


@needs_node_client
def test_the_node_client():
    ran = shell("npm test", NODE_CLIENT)
    assert ran.returncode == 0, ran.stdout
    assert int(re.search(r"pass (\d+)", ran.stdout)[1]) > 10
