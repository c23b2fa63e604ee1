//! Counts the open streams, in all and by address.

use std::{collections::HashMap, net::IpAddr, sync::Arc};

use parking_lot::Mutex;

use super::limits::SimLimits;
use crate::wire::{Reason, Result};

/// `None` stands for the callers that are exempt from the limits for an address.
type Counts = Arc<Mutex<HashMap<Option<IpAddr>, usize>>>;

pub struct Admission {
    in_all: usize,
    per_address: usize,
    open: Counts,
}

/// Held for as long as a stream is open.
pub struct Ticket {
    address: Option<IpAddr>,
    open: Counts,
}

impl Admission {
    pub fn new(limits: &SimLimits) -> Self {
        Self { in_all: limits.sim_streams, per_address: limits.sim_streams_per_address, open: Counts::default() }
    }

    pub fn admit(&self, address: Option<IpAddr>) -> Result<Ticket> {
        let full = |limit, whose| {
            let message = format!("{whose} may have {limit} simulation streams open at most; close one first");
            Err(Reason::TooMany.because(message))
        };
        let mut open = self.open.lock();
        if open.values().sum::<usize>() >= self.in_all {
            return full(self.in_all, "this server");
        }
        if address.is_some() && open.get(&address).copied().unwrap_or(0) >= self.per_address {
            return full(self.per_address, "one address");
        }
        *open.entry(address).or_default() += 1;
        Ok(Ticket { address, open: self.open.clone() })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.open.lock().retain(|address, count| {
            *count -= usize::from(*address == self.address);
            *count > 0
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_stream_but_exempt_callers_can() {
        let limits = SimLimits { sim_streams: 4, sim_streams_per_address: 1, ..SimLimits::default() };
        let admission = Admission::new(&limits);
        let admit = |address: &str| admission.admit(address.parse().ok());
        let first = admit("192.0.2.1").unwrap();
        assert!(admit("192.0.2.1").is_err());
        let _others = ["192.0.2.2", "exempt", "exempt"].map(|address| admit(address).unwrap());
        assert!(admit("exempt").is_err());
        drop(first);
        assert!(admit("192.0.2.1").is_ok());
    }
}
