from django.contrib.admin import apps


class StaffAdminConfig(apps.AdminConfig):
    """Django's admin app, with our site as `admin.site`."""

    default = False  # It is not the configuration of the `staff` app itself.
    default_site = "staff.site.StaffSite"
