dev.weir.jaxrs.RateLimitFeature
