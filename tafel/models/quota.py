"""How many Partien an address has started in this hour."""

from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tafel import limits


class Quota(models.Model):
    """In the database, because all server processes share it. The address is not stored."""

    digest = models.CharField(max_length=64, primary_key=True)  # keyed, of address and hour
    hour = models.DateTimeField(db_index=True)
    used = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.digest

    @classmethod
    @transaction.atomic
    def take(cls, address: str) -> None:
        hour = timezone.now().replace(minute=0, second=0, microsecond=0)
        digest = salted_hmac("quota", f"{address} {hour}", algorithm="sha256").hexdigest()
        cls.objects.filter(hour__lt=hour).delete()
        cls.objects.get_or_create(digest=digest, hour=hour)
        left = cls.objects.filter(digest=digest, used__lt=limits.PARTIEN_AN_HOUR)
        if not left.update(used=models.F("used") + 1):
            raise limits.TooMany(limits.TOO_MANY_PARTIEN, most=limits.PARTIEN_AN_HOUR)
