from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.common.views import form_page


@form_page
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    return render(request, "tokens/tokens.html")
