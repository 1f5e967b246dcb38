"""A site's own page calls the service from a real browser, if --web-origins lists it."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from servers import Server

CALL = """async (service) => {
    const headers = { "Content-Type": "application/json", Authorization: "Bearer for-the-site" };
    const body = JSON.stringify({ puzzle: { starBattle: { boards: ["AAABAABBCCDDCCDD"], stars: 1 } } });
    const response = await fetch(`${service}starcert.v1.Certifier/Check`, { method: "POST", headers, body });
    return (await response.json()).result.verdict;
}"""


@pytest.fixture
def site(tmp_path):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as pages:
        threading.Thread(target=pages.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{pages.server_port}"
        pages.shutdown()


def test_a_listed_sites_page_can_call_and_no_other(browser, site, server):
    with browser.new_page() as page:
        page.goto(site)
        with Server("--web", "0", "--web-origins", site, environment={"STARCERT_TOKEN": "for-the-site"}) as listing:
            assert page.evaluate(CALL, listing.web) == "VERDICT_UNIQUE"
        with pytest.raises(Exception, match="Failed to fetch"):
            page.evaluate(CALL, server.web)
