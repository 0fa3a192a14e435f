from django.urls import reverse

from tests.encounters.sheets.posting import posted


def address(name, campaign, *more):
    return reverse(name, args=[campaign.pk, *more])


def submit(client, url, changes=None, page=None):
    """Post a page's controls back to it. `page` is an earlier response, for a tab left open."""
    data = posted((page or client.get(url)).text, changes)
    return client.post(url, dict(data.lists()))


def join(client, campaign, name, *characters, page=None):
    changes = {"name": name, "characters": [character.uid for character in characters]}
    return submit(client, reverse("join", args=[campaign.join_token]), changes, page)


def fresh(row):
    return type(row).objects.get(pk=row.pk)
