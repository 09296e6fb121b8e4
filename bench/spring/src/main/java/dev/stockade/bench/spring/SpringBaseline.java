package dev.stockade.bench.spring;

import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Serves every rung of the ladder. Each takes Stockade's purchase request. */
@SpringBootApplication
public class SpringBaseline {
  public static void main(String[] args) {
    SpringApplication.run(SpringBaseline.class, args);
  }

  @Bean(destroyMethod = "shutdown")
  RedissonClient redisson(@Value("${spring.data.redis.port}") int port, Lease lease) {
    Config config = new Config().setLockWatchdogTimeout(lease.duration().toMillis());
    config.useSingleServer().setAddress("redis://127.0.0.1:" + port);
    return Redisson.create(config);
  }
}
