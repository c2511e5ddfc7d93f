//! Each system under each engine, on one thread. `cargo bench` runs it.

use divan::Bencher;
use divan::counter::ItemsCount;
use spellodds::{Engine, Scenario};

const TRIALS: u64 = 200_000;

fn workload(name: &str) -> Scenario {
    let path = format!("{}/benches/workloads/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    Scenario::parse(&format!("trials = {TRIALS}\n{}", std::fs::read_to_string(path).unwrap())).unwrap()
}

#[divan::bench(args = ["battle", "strike", "dance", "forge", "crypt", "duel", "custom-battle"], sample_count = 20)]
fn simulate(bencher: Bencher, name: &str) {
    let scenario = workload(name);
    bencher.counter(ItemsCount::new(TRIALS)).bench_local(|| scenario.run(Engine::Simulate).unwrap());
}

#[divan::bench(args = ["grid", "strike", "dance", "forge", "barrow", "duel", "custom-battle"], sample_count = 20)]
fn exact(bencher: Bencher, name: &str) {
    let scenario = workload(name);
    bencher.bench_local(|| scenario.run(Engine::Exact).unwrap());
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    divan::main();
}
