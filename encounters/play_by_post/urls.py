from django.urls import path

from encounters.play_by_post import feed, orders, visits, waiting

urlpatterns = [
    path("waiting/", waiting.waiting, name="waiting"),
    path("feeds/<id:seat_id>/<slug:key>/<slug:language>/", feed.feed, name="feed"),
    path("campaigns/<id:campaign_id>/play/orders/", orders.orders, name="orders"),
    path("fights/<id:encounter_id>/play/recap/", visits.recap, name="recap"),
    path("fights/<id:encounter_id>/play/read/", visits.mark_read, name="mark_read"),
]
