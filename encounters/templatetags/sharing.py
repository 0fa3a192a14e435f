from django import template

from encounters.web.links import qr_svg

register = template.Library()
register.filter("qr_svg", qr_svg)
