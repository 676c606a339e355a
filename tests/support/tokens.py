from django.test import Client


def bearing(secret):
    """A client that sends a token, and gets no let-off from the CSRF check."""
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body, "application/json")
