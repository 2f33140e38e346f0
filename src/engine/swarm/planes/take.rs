//! Takes the forced and chosen rows, and removes their rivals.

use fearless_simd::prelude::*;

use super::Planes;
use crate::engine::block::Block;
use crate::engine::swarm::Nodes;
use crate::engine::swarm::net::Net;

impl Planes {
    /// Takes the rows of each column that had none to spare when they were counted, and the row of
    /// each of `choosers`. Returns the nodes in which they clash.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, net: &Net, choosers: Nodes<S>) -> Nodes<S> {
        self.make_sure(simd, net, choosers);
        let clashes = self.bar_columns(simd, net) | self.bar_bounded(simd, net);
        self.remove_barred(simd, net);
        if net.is_loose {
            self.find_free(simd, net);
        }
        clashes
    }

    #[inline(always)]
    fn make_sure<S: Simd>(&mut self, simd: S, net: &Net, choosers: Nodes<S>) {
        let (sure_rows, sure_shades) = self.sure.split_at_mut(net.rows());
        let (live, plural) = (&self.live[..sure_rows.len()], &self.plural[..]);
        net.quotas_of.each(
            #[inline(always)]
            |row, quotas| {
                let mut has_rivals = !(sure_rows[row].load(simd) & choosers);
                for &quota in quotas {
                    has_rivals &= plural[quota as usize].load(simd);
                }
                sure_rows[row].store(live[row].load(simd) & !has_rivals);
            },
        );
        if net.is_loose {
            let free = &self.live[self.live.len() / 2..];
            for ((sure, live), free) in sure_rows.iter_mut().zip(live).zip(free) {
                sure.store(sure.load(simd) | live.load(simd) & !free.load(simd));
            }
        }
        net.shades.each(
            #[inline(always)]
            |shade, rows| sure_shades[shade].store(union(simd, rows, sure_rows)),
        );
    }

    /// Returns the nodes in which a column has two members that are sure.
    #[inline(always)]
    fn bar_columns<S: Simd>(&mut self, simd: S, net: &Net) -> Nodes<S> {
        let none = Nodes::splat(simd, 0);
        let (sure, mut clashes) = (&self.sure[..], none);
        for (columns, start) in [(&net.quotas, 0), (&net.others, net.quotas.len())] {
            let bars = &mut self.bars[start..];
            columns.each(
                #[inline(always)]
                |column, members| {
                    let mut taken = none;
                    for &member in members {
                        let sure = sure[member as usize].load(simd);
                        clashes |= taken & sure;
                        taken |= sure;
                    }
                    bars[column].store(taken);
                },
            );
        }
        clashes
    }

    /// Returns the nodes in which a floor or ceiling has more sure rows than room.
    #[inline(always)]
    fn bar_bounded<S: Simd>(&mut self, simd: S, net: &Net) -> Nodes<S> {
        let none = Nodes::splat(simd, 0);
        let (bars, mut clashes) = (&mut self.bars[net.quotas.len() + net.others.len()..], none);
        let mut column = 0;
        for lists in [&net.floors, &net.ceilings] {
            for rows in lists.iter() {
                let range = net.ranges[column];
                self.abacus.count(simd, rows, &self.sure, range.most_sure());
                if let Some(met) = self.met.get_mut(column) {
                    met.store(self.abacus.at_least(simd, range.need));
                }
                bars[column].store(none);
                if let Some(room) = range.room {
                    bars[column].store(self.abacus.at_least(simd, room));
                    clashes |= self.abacus.at_least(simd, room + 1);
                }
                column += 1;
            }
        }
        clashes
    }

    #[inline(always)]
    fn find_free<S: Simd>(&mut self, simd: S, net: &Net) {
        let half = self.live.len() / 2;
        let (live, free) = self.live.split_at_mut(half);
        let mut undecided = Nodes::splat(simd, 0);
        for ((free, live), sure) in free.iter_mut().zip(live).zip(&self.sure[..net.rows()]) {
            let is_free = live.load(simd) & !sure.load(simd);
            free.store(is_free);
            undecided |= is_free;
        }
        self.undecided.store(undecided);
    }

    #[inline(always)]
    fn remove_barred<S: Simd>(&mut self, simd: S, net: &Net) {
        let (live, bars) = (&mut self.live[..net.rows()], &mut self.bars[..]);
        let (columns, shades) = bars.split_at_mut(bars.len() - net.shades.len());
        let columns = &columns[net.quotas.len()..];
        let (sure_rows, sure_shades) = self.sure.split_at(live.len());
        for ((bar, sure), &column) in shades.iter_mut().zip(sure_shades).zip(&net.shade_columns) {
            bar.store(columns[column as usize].load(simd) & !sure.load(simd));
        }
        net.bars_of.each(
            #[inline(always)]
            |row, own_bars| {
                let spared = live[row].load(simd) & !union(simd, own_bars, bars);
                live[row].store(spared | sure_rows[row].load(simd));
            },
        );
    }
}

#[inline(always)]
fn union<S: Simd>(simd: S, places: &[u32], planes: &[Block]) -> Nodes<S> {
    let mut union = Nodes::splat(simd, 0);
    for &place in places {
        union |= planes[place as usize].load(simd);
    }
    union
}
