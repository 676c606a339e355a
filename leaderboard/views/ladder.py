from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.common.views import read_only_page
from leaderboard.ratings.ladder import ladder_page
from leaderboard.ratings.skills import BOT_SKILLS, SETTLED_AFTER
from leaderboard.views.parameters import page_number


@read_only_page
def page(request: HttpRequest) -> HttpResponse:
    number = page_number(request)
    context = {
        "sheet": ladder_page(number, request.user.pk),
        "page": number,
        "settled_after": SETTLED_AFTER,
        "bots": BOT_SKILLS,
    }
    return render(request, "leaderboard/ladder.html", context)
