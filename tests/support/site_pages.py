"""The pages that a guest can open by their address alone."""

PAGES = [
    "/",
    "/help/",
    "/practice/",
    "/practice/?seed=friend",
    "/practice/?deck=AS",
    "/leaderboard/",
    "/standings/",
    "/profile/",
    "/archive/",
    "/accounts/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/delete/",
    "/accounts/password/reset/",
    "/leagues/",
    "/races/",
    "/practice/history/",
    "/players/1/report/",
    "/no-such-page/",
]
